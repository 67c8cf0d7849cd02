// The built-ins whose time is charged keep their names, lengths, errors and frames.
for (const method of [[].indexOf, ''.split, Object.keys, Promise.all, /a/.exec]) {
  console.log(method, method.length, String(method), Object.getOwnPropertyNames(method));
}
for (const fail of [() => Object.keys(null), () => Array.from([1], () => null.x), () => new Set(5), () => [...{}]]) {
  try {
    fail();
  } catch (error) {
    console.log(error.message, error.stack.split('\n').length > 1);
  }
}
'a'.replace(/a/, () => console.log(new Error().stack.includes('at String.replace (<anonymous>)')));
try {
  new Object.keys({});
} catch (error) {
  console.log(error.message);
}
