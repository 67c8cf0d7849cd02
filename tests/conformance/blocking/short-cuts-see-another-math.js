// A counted loop is run if its Math is shadowed or replaced.
let calls = 0;
{
  const Math = { sqrt: () => calls++ };
  for (let i = 0; i < 3000; i++) Math.sqrt(i);
}
(function (Math) {
  for (let i = 0; i < Math.pow(10, 3) * 2; i++);
})({ pow: (base, exponent) => (calls++, base ** exponent) });
with ({ Math: { abs: () => calls++ } }) for (let i = 0; i < 3000; i++) Math.abs(i);
console.log(calls);
