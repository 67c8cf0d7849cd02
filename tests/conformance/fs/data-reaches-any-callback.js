// A callback gets the file's bytes however it declares its parameters.
const fs = require('node:fs');

fs.writeFileSync('a.txt', 'abc');
const callbacks = [
  (...args) => show(args[1]),
  (error, data = 'default') => show(data),
  function () {
    show(arguments[1]);
  },
  ((label, error, ...rest) => show(rest[0])).bind(null, 'bound'),
  new Proxy(() => {}, { apply: (target, self, args) => show(args[1]) }),
  (error) => show(error),
];
const next = () => callbacks.length > 0 && fs.readFile('a.txt', callbacks.shift());
function show(value) {
  console.log(value);
  next();
}
next();
