// Stopped by: statements|real time limit
console.log('before');
eval('for (;;) { try { while (true) {} } catch {} }');
