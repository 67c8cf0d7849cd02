// A call through 20,000 bound functions.
console.log('before');
let chain = () => {};
for (let i = 0; i < 20000; i++) chain = Object.defineProperty(chain.bind(), 'name', { value: '' });
chain();
