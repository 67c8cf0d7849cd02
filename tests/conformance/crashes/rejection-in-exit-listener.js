// A promise that an `exit` listener leaves rejected still crashes the process.
process.on('exit', (code) => {
  console.log('exit', code);
  Promise.reject(new Error('late'));
});
