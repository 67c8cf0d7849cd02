// Stopped by: output limit
console.log('before');
setInterval(() => console.log('x'.repeat(10_000)), 1);
