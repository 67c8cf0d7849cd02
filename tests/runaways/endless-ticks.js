// Stopped by: callbacks
console.log('before');
(function again() {
  process.nextTick(again);
})();
