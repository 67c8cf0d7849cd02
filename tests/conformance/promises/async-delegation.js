// `yield*` in an async generator passes on values and errors. Node 18 takes one more hop for each item.
let hops = 0;
(function hop() {
  if (++hops < 40) Promise.resolve().then(hop);
})();
async function* inner() {
  try {
    console.log('sent', yield 1, hops);
    yield 2;
  } catch (error) {
    yield `caught ${error}`;
  }
}
async function* outer() {
  yield* inner();
  if (hops > 0) yield* [Promise.resolve(3)];
  else yield 'never';
  console.log('done', hops);
}
(async () => {
  const steps = outer();
  console.log(await steps.next(), hops);
  console.log(await steps.next('a'), hops);
  console.log(await steps.throw('b'), hops);
  for await (const item of steps) console.log(item, hops);
})();
