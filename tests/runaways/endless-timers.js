// Stopped by: open handles
console.log('before');
for (;;) setTimeout(() => {}, 1000);
