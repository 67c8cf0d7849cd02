// The hops of Array.fromAsync, for each kind of source.
let hops = 0;
(function hop() {
  if (++hops < 40) Promise.resolve().then(hop);
})();
async function* generated() {
  yield 1;
  yield 2;
}
const sources = {
  empty: [],
  array: [1, Promise.resolve(2)],
  rejected: [1, { then: (_, reject) => reject('no') }],
  failing: { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject('no'), return: () => console.log('closed') }) },
  like: { length: 2, 0: 1, 1: Promise.resolve(2) },
  generator: { [Symbol.asyncIterator]: generated },
};
for (const [name, source] of Object.entries(Array.fromAsync ? sources : {})) {
  const show = (result) => console.log(name, result, hops);
  Array.fromAsync(source).then(show, show);
  Array.fromAsync(source, (item, index) => item * 10 + index).then(show, show);
}
