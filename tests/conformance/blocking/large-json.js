// Parsing megabytes of JSON takes long enough for a timer to fall due.
const text = `[${'{"name":"value"},'.repeat(300000)}0]`;
setImmediate(() => {
  setTimeout(() => console.log('timer'), 10);
  console.log(JSON.parse(text).length);
  setImmediate(() => console.log('immediate'));
});
