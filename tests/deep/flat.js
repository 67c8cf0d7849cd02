// Arrays nested 100,000 deep, flattened.
console.log('before');
let nested = [];
for (let i = 0; i < 100000; i++) nested = [nested];
nested.flat(Infinity);
