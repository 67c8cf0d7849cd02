let longest = 0;
for (let start = 1; start < 100_000; start++) {
  let n = start;
  let length = 0;
  while (n !== 1) {
    n = n % 2 === 0 ? n / 2 : 3 * n + 1;
    length++;
  }
  if (length > longest) longest = length;
}
console.log(longest);
