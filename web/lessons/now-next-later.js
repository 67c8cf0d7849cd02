setImmediate(() => console.log('immediate'));
console.log('log');
process.nextTick(() => console.log('tick'));
