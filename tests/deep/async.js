// An async function that awaits itself.
console.log('before');
async function f() {
  await f();
}
f();
