setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 0);

// Make sure that the timer is due.
const end = Date.now() + 5;
while (Date.now() < end);
