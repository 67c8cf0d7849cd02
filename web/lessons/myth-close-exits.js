process.exit = () => console.log('process.exit');

process.on('beforeExit', () => {
  console.log('beforeExit');
});
process.on('exit', () => console.log('exit'));

setImmediate(() => console.log('last callback'));
