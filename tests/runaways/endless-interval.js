// Stopped by: after its first hour
console.log('before');
setInterval(() => console.log('tick'), 1000);
