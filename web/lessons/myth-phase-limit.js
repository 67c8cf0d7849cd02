let ran = 0;

setImmediate(() => {
  setTimeout(() => console.log('timer after', ran));
  // Make sure that the timer is due.
  const end = Date.now() + 5;
  while (Date.now() < end);
});

for (let i = 0; i < 2000; i++) {
  setImmediate(() => ran++);
}
