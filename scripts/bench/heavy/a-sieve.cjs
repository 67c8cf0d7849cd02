const limit = 5_000_000;
const composite = new Uint8Array(limit);
let count = 0;
for (let n = 2; n < limit; n++) {
  if (composite[n]) continue;
  count++;
  for (let multiple = n * 2; multiple < limit; multiple += n) composite[multiple] = 1;
}
console.log(count);
