// Malformed and circular JSON is reported in the words of each version's V8.
const texts = [
  '', '{a', '{"a":1,}', '[1,]', undefined, {}, '{"a":1}x', '<html>a page where data was expected</html>', '{"a" 1}',
  '[1,2,3,4,5,6,7,8,9,10,11,x,12,13,14,15,16,17,18]', '[1,2,3,4,5,6,7,8,9,10,11,x]', '{"a":1', '{"a":', '"abc', '01',
  '-a', '"\\x"', '"\\u12x"', '"\t"', '1.', '1e', 'tru', 'trux', '[1 2]', '{"a":1 "b":2}', '{\n"a":1,\n}',
];
const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(`${error}`);
  }
};
for (const text of texts) attempt(() => JSON.parse(text));
attempt(() => JSON.parse('1', () => { throw new SyntaxError('from the reviver'); }));

const deep = { b: { c: [{ d: {} }] } };
deep.b.c[0].d.e = deep;
class Tree { children = [this]; }
const shared = {};
for (const value of [deep, { shared, again: shared, tree: new Tree() }, 1n]) attempt(() => JSON.stringify(value));
