// Stopped by: callbacks
console.log('before');
(async () => {
  for (;;) {
    try {
      await null;
    } catch {}
  }
})();
