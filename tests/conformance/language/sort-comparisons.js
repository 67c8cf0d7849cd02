// A short array is sorted with V8's own comparisons, which decide the result when the comparator is inconsistent.
const digits = '3141592653589793238462643383279502884197'.split('').map(Number);
for (const array of [[2, 1], [3, 2, 1, 4], [1, 2, 2, 0, 5], digits.slice(0, 7), digits.slice(0, 8), digits]) {
  const pairs = [];
  [...array].sort((a, b) => (pairs.push(`${a}${b}`), a - b));
  console.log(pairs.join(' '));
  for (const compare of [(a, b) => a > b, () => -1, (a, b) => (a > b ? 1 : -1)]) console.log([...array].sort(compare).join(''));
}
console.log([3, undefined, 1].sort((a, b) => a - b), [10, 9].sort(), [].sort.length);
