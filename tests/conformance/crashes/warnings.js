// Only the first warning is followed by the hint.
process.emitWarning('careful', { code: 'OWN1', detail: 'In detail.' });
setTimeout(() => {}, 2 ** 31);
const emitter = new (require('node:events'))();
for (let i = 0; i < 11; i++) emitter.on('data', () => {});
