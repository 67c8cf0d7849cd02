// A loop that only keeps a total gives the total that floating point reaches, rounding included.
let count = 0;
for (let i = 0; i < 1e9; i++) count++;
let sum = 0;
for (let i = 0; i < 1e9; i++) {
  sum += i;
}
let odd = 7;
let n = 1;
while (n <= 9e8) {
  odd = odd + n;
  n += 3;
}
let text = '';
for (let i = 0; i < 5; i++) text += i;
console.log(count, sum, odd, n, text);
