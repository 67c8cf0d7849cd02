// A warning is emitted from a tick, and from Node 20 exitCode takes only an integer.
process.on('warning', ({ name, message, code, detail }) => console.log(name, message, code, detail));
process.emitWarning('plain');
process.nextTick(() => console.log('tick'));
process.emitWarning('typed', 'CustomWarning', 'CODE');
process.emitWarning('detailed', { code: 'X', detail: 'more' });
process.emitWarning(new RangeError('an error'));
for (const code of ['text', 1.5, {}, '3']) {
  try {
    process.exitCode = code;
    console.log('set to', Number(process.exitCode));
  } catch (error) {
    console.log(error.code, error.message);
  }
}
process.env.NUMBER = 1;
console.log(process.env.NUMBER === '1', String(process), process.hrtime(process.hrtime())[0]);
