// Recursions of each kind go as deep as they do on Node's stack.
const sum = (n) => (n === 0 ? 0 : n + sum(n - 1));
class Link { constructor(n) { this.next = n > 0 && new Link(n - 1); } get size() { return this.next ? this.next.size + 1 : 1; } }
function* walk(n) { if (n > 0) yield* walk(n - 1); else yield 'leaf'; }
const each = (n) => { if (n > 0) [n - 1].forEach(each); };
const nest = (depth, wrap, value) => { while (depth--) value = wrap(value); return value; };
console.log(sum(8000), new Link(2500).size, ...walk(3000), each(2500));
console.log(JSON.parse('['.repeat(20000) + ']'.repeat(20000)).length, nest(5000, (it) => [it], [7]).flat(Infinity));
console.log(nest(3000, (it) => new Proxy(it, {}), { x: 1 }).x, nest(2000, (it) => it.bind(), () => 2)());
