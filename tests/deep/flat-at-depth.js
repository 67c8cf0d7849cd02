// A recursion inside a built-in, begun at each depth of a plain one.
console.log('before');
let nested = [];
for (let i = 0; i < 20000; i++) nested = [nested];
function f(depth) {
  try {
    if (depth % 50 === 0) nested.flat(Infinity);
  } catch {}
  f(depth + 1);
}
f(0);
