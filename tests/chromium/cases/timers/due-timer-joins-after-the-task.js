// A timer that falls due during a task goes behind all that the task queues, even later.
setTimeout(() => console.log('1 ms'), 1);
const end = performance.now() + 10;
while (performance.now() < end);
setTimeout(() => console.log('zero'), 0);
onmessage = () => console.log('message');
postMessage(0);
