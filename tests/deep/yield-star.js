// A generator that delegates to itself.
console.log('before');
function* f() {
  yield* f();
}
f().next();
