// Stopped by: memory limit
console.log('before');
const kept = [];
for (let i = 0; ; i++) {
  try {
    kept.push(String(i).padEnd(1e6, 'x'));
  } catch {}
}
