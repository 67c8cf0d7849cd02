// Only an await using takes a hop when its block ends, in whatever order the kinds come.
let hop = 0;
(async () => { while (++hop < 20) await null; })();
const log = (text) => console.log(hop, text);
const sync = (name) => ({ [Symbol.dispose]: () => log(name) });
const later = (name) => ({ async [Symbol.asyncDispose]() { log(name); } });
(async () => {
  { using a = sync('a'); await using b = later('b'); using c = sync('c'); using d = sync('d'); const e = 'e'; log(e); }
  log('left');
  await (async () => { using f = sync('f'); await using g = later('g'); return log('returning'); })();
  log('returned');
})();
