// In a sloppy-mode function `this` is the global object, which lists Node's globals and then the program's.
globalThis.mine = 1;
// Node 18 would print its clock readings here, and marks `fetch` as async.
if (process.version.startsWith('v18.')) Object.assign(globalThis, { performance: null, fetch: null });
(function () { console.log(this); })();
console.log(this, [[[globalThis]]]);
