// Every call of a recursion is made if its name can stand for another function.
let calls = 0;
const counted = (inner) => (n) => (calls++, inner(n));
const report = (value) => console.log(value, calls);

function byObject(n) { return n < 2 ? n : byObject(n - 1) + byObject(n - 2); }
({ byObject } = { byObject: counted(byObject) });
report(byObject(18));

function byLoop(n) { return n < 2 ? n : byLoop(n - 1) + byLoop(n - 2); }
for (byLoop of [counted(byLoop)]);
report(byLoop(18));

const fib = (n) => (calls++, n < 2 ? n : step(fib)(n));
const step = (fib) => (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
report(fib(18));

function byBlock(n) { return n < 2 ? n : byBlock(n - 1) + byBlock(n - 2); }
const first = byBlock;
{
  function byBlock(n) { calls++; return first(n); }
}
report(byBlock(18));

const named = function own(n) { return n < 2 ? n : own(n - 1) + own(n - 2); };
report(named(42));
