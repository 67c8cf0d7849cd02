// Every call of a recursion is made when anything but its result can be seen.
let calls = 0;
function counted(n) {
  calls++;
  return n < 2 ? n : counted(n - 1) + counted(n - 2);
}
console.log(counted(16), calls);

function wrapped(n) {
  return n < 2 ? n : wrapped(n - 1) + wrapped(n - 2);
}
console.log(wrapped(16));
const inner = wrapped;
wrapped = (n) => (calls++, inner(n));
console.log(wrapped(16), calls);

let base = 1;
const outer = (n) => (n < 2 ? base : outer(n - 1) + outer(n - 2));
console.log(outer(16), (base = 2), outer(16));

const converted = (n, leaf) => (n < 2 ? leaf * 1 : converted(n - 1, leaf) + converted(n - 2, leaf));
console.log(converted(16, { valueOf: () => calls++ }), converted(16, -0), converted(16, '2'), converted(16));
