// Stopped by: never exits
console.log('before');
setInterval(() => console.log('tick'), 1000);
