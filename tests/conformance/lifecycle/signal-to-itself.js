// A signal reaches its listener in poll, and the listener does not keep the process alive.
process.on('SIGINT', (name, number) => {
  console.log(name, number);
  setImmediate(() => {
    console.log('immediate');
    clearTimeout(timer);
    process.kill(process.pid, 'SIGINT');
  });
});
const timer = setTimeout(() => console.log('never printed'), 5000);
console.log(process.kill(process.pid, 'SIGINT'));
process.nextTick(() => console.log('tick'));
process.on('exit', (code) => console.log('exit', code));
