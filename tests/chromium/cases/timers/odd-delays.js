// A delay is converted to a 32-bit integer, and a negative one means 0.
for (const delay of [60, '30', 2 ** 32, -1, NaN, 0.9, null, 2 ** 31, Infinity, 'soon']) {
  setTimeout(() => console.log(String(delay)), delay);
}
