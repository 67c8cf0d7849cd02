// A long recursion blocks the loop, and gives its real result.
function fibonacci(n) {
  if (n <= 1) return n;
  return fibonacci(n - 1) + fibonacci(n - 2);
}
const choose = (n, k) => (k === 0 || k === n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k));
const halves = function half(x) {
  if (x < 1) return x / 3;
  const rest = x - 1;
  return half(rest) * 0.5 + half(rest - 0.5);
};

setTimeout(() => console.log('timer'), 50);
setImmediate(() => {
  console.log(fibonacci(38), choose(26, 13), halves(25));
  setImmediate(() => console.log('immediate'));
});
