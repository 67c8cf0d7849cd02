// A counted loop is run if a function of Math has been replaced, even by a built-in and with no assignment.
const seen = [];
Object.assign(Math, { floor: seen.push.bind(seen) });
for (let i = 0; i < 3000; i++) Math.floor(i);
console.log(seen.length);
globalThis.Math = { cos: seen.push.bind(seen) };
for (let i = 0; i < 3000; i++) Math.cos(i);
console.log(seen.length);
