// Arrays nested 20,000 deep, as JSON.
console.log('before');
let nested = [];
for (let i = 0; i < 20000; i++) nested = [nested];
JSON.stringify(nested);
