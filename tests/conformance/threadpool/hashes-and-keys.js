// Hashes, HMACs and derived keys are real, however the callback reaches them, and bad arguments give Node's errors.
const crypto = require('node:crypto');
const { Readable } = require('node:stream');
process.env.UV_THREADPOOL_SIZE = '1';
for (const name of ['md5', 'sha1', 'sha224', 'SHA-256', 'sha384', 'sha512']) {
  console.log(crypto.createHash(name).update('hé').update('6c6c6f', 'hex').digest('base64url'));
  console.log(crypto.createHmac(name, 'key').update(Buffer.from('text')).digest().subarray(0, 8));
}
const hash = crypto.createHash('md5').update('a');
console.log(hash.copy().update('b').digest('hex'), hash.digest('hex'));
for (const attempt of [
  () => hash.digest(),
  () => crypto.createHash('nope'),
  () => crypto.createHash('md5').update(1),
  () => crypto.pbkdf2('a', 'b', 1, 8, () => {}),
  () => crypto.pbkdf2('a', 'b', 1, 8, 'sha1'),
  () => crypto.pbkdf2Sync('a', 'b', 0, 8, 'sha1'),
  () => crypto.pbkdf2Sync(1, 'b', 1, 8, 'sha1'),
  () => crypto.pbkdf2Sync('a', 'b', 1, 8, 'nope'),
  () => crypto.scryptSync('a', 'b', 8, { N: 3 }),
  () => crypto.randomBytes(-1),
  () => crypto.randomInt(5, 5),
  () => crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('ab')),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
const derive = () => crypto.pbkdf2Sync('a', 'b', 2, 4, 'sha256');
crypto.pbkdf2Sync('a', 'b', 2, 4, 'sha256');
console.log(derive(), /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
const pbkdf2 = (callback) => crypto.pbkdf2('a', 'b', 10, 70, 'sha512', callback);
pbkdf2((error, key) => console.log('named', error, key.toString('hex', 60)));
pbkdf2((...results) => console.log('rest', results[1][0]));
pbkdf2(function () {
  console.log('all', arguments[1][0]);
});
pbkdf2((error, { length }) => console.log('pattern', length));
pbkdf2(((label, error, key) => console.log(label, key[0])).bind(null, 'bound'));
crypto.scrypt('a', 'b', 8, { N: 64 }, (error, key) => console.log('scrypt', key));
crypto.randomBytes(0, (error, bytes) => console.log('no bytes, no trip', bytes));
crypto.randomInt(1, (error, value) => console.log('integer', error, value));
Readable.from(['a', 'b'])
  .pipe(crypto.createHash('md5'))
  .setEncoding('hex')
  .on('data', (hex) => (process.digest = hex));
process.on('exit', () => console.log('piped', process.digest));
