// The first locale-aware call loads ICU's data, which takes long enough for a timer to fall due.
setImmediate(() => {
  setTimeout(() => console.log('timer'), 5);
  new Date().toLocaleTimeString();
  setImmediate(() => console.log('immediate'));
});
