// A function that calls itself.
console.log('before');
function f() {
  f();
}
f();
