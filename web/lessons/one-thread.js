const { pbkdf2 } = require('node:crypto');

pbkdf2('pw', 'salt', 300000, 32, 'sha512', () => {
  console.log('hash ready');
});

setTimeout(() => console.log('still free'), 10);
console.log('hash started');
