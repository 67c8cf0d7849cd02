// import() takes a number of microtask hops that depends on the version, and fewer for a module that it knows.
const fs = require('node:fs');
fs.writeFileSync('plain.mjs', 'export default 1');
fs.writeFileSync('middle.mjs', 'import "./inner.mjs"');
fs.writeFileSync('inner.mjs', 'import "node:path"');
fs.writeFileSync('awaits.mjs', 'await 0');
fs.writeFileSync('common.cjs', '');
const specifiers = ['node:os', 'node:os', './plain.mjs', './plain.mjs', './middle.mjs', './awaits.mjs', './common.cjs', './none.mjs'];
(function next() {
  const specifier = specifiers.shift();
  let hops = 0;
  (function hop() { if (hops < 40) Promise.resolve().then(() => hop(hops++)); })();
  const done = () => {
    console.log(specifier, hops);
    if (specifiers.length > 0) setImmediate(next);
  };
  import(specifier).then(done, done);
})();
