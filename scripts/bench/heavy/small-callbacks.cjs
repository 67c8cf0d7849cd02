const numbers = Array.from({ length: 1000 }, (_, index) => index);
let total = 0;
for (let round = 0; round < 1000; round++) {
  total += numbers.map((n) => n * round).reduce((sum, n) => sum + n, 0);
}
console.log(total);
