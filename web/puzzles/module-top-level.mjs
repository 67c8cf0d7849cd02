// This file is an ES module.
const { log } = console;

process.nextTick(() => log('tick'));
queueMicrotask(() => log('microtask'));
log('before await');
await null;
log('after await');
