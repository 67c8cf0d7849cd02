const { pbkdf2 } = require('node:crypto');
let done = 0;

function hash(rounds, then) {
  pbkdf2('pw', 'salt', rounds, 32, 'sha512', then);
}

for (let i = 0; i < 4; i++) {
  hash(100000, () => done++);
}
hash(1, () => {
  console.log('the quick one waited:', done > 0);
});
console.log('five jobs started');
