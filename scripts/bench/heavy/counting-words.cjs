const counts = new Map();
for (let index = 0; index < 1_000_000; index++) {
  const word = `w${(index * 7919) % 5000}`;
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
console.log(counts.size);
