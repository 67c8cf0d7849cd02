// A loop that fills the heap takes long enough for a timer to fall due.
setImmediate(() => {
  setTimeout(() => console.log('timer'), 4);
  const items = [];
  for (let i = 0; i < 200000; i++) items.push({ i, name: 'item ' + i });
  setImmediate(() => console.log('immediate'));
});
