// Stopped by: memory limit
console.log('before');
const kept = [];
for (;;) {
  try {
    kept.push(Buffer.alloc(1 << 20, 1));
  } catch {}
}
