// Stopped by: statements
console.log('before');
for (;;) {
  try {
    while (true) {}
  } catch {
  } finally {
    continue;
  }
}
