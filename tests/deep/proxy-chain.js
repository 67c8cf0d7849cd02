// A property read through 100,000 proxies.
console.log('before');
let chain = {};
for (let i = 0; i < 100000; i++) chain = new Proxy(chain, {});
chain.x;
