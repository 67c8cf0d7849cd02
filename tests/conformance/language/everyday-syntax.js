// The syntax that short snippets use. The site's first download holds the parts of the engine that this needs.
"use strict";
/* Names that start with each letter, since the lexer has a function for each. */
const [bar, go, hop, job, key, max, odd, queue, up, xs, yes, zip, _id, $el] = [1, 2, 3];
const { length: size = 0, ...rest } = { length: 2, "quoted": true, method() {} };
class Base {
  constructor(name) {
    this.name = name;
  }
}
class Task extends Base {
  run(...args) {
    return args.map((x) => x * 2);
  }
}
async function main(delay = 10) {
  try {
    await Promise.all([1, 2].map(async (id) => new Promise((resolve) => setTimeout(resolve, delay / 2, id))));
    throw new Error("failed");
  } catch (error) {
    console.error(error.message);
  } finally {
    console.log("done", size % 2 === 0 && !odd ? "even" : "odd", typeof rest, null, undefined, false || 1.5);
  }
}
for (var i = 0; i <= 1; i++) setTimeout(function () { console.log(`timer ${i}`); }, i * 100 - 1 + 1);
for (const value of new Task("a").run(bar, go)) console.log("value: " + value);
let count = 2;
while (count-- > 0) if (count !== 1 && count >= 0) process.nextTick(() => console.log(count)); else count += 0;
console.log({ list: [hop, "x"], nested: { ok: true } }, Promise.resolve(), Math.floor(2.5));
main().then(() => console.log("end")).catch(() => {});
