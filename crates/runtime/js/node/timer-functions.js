// The timer functions as programs see them: `util.promisify` turns two of them into those of `timers/promises`.
'use strict';

const { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } = require('./timeouts.js');

for (const set of [setTimeout, setImmediate]) {
  const get = () => Reflect.get(require('./builtins/timers/promises.js'), set.name);
  Object.defineProperty(set, Symbol.for('nodejs.util.promisify.custom'), { get, enumerable: true });
}

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
