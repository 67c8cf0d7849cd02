// An endless recursion of any kind throws a RangeError that the program can catch.
const circle = {};
Object.setPrototypeOf(circle, new Proxy(circle, {}));
const endless = {
  getter: () => ({ get a() { return this.a; } }).a,
  constructor: () => new (class A { constructor() { new A(); } })(),
  proxy: () => circle.missing,
  evaluated: () => eval('(function f() { f(); })()'),
  spread: () => Math.max(...new Array(500000).fill(0)),
};
for (const [name, run] of Object.entries(endless)) {
  try {
    run();
  } catch (error) {
    console.log(name, error.name, error.message, typeof error.stack);
  }
}
