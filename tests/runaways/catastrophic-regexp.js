// Stopped by: real time limit
console.log('before');
/^(a+)+$/.test('a'.repeat(60) + '!');
