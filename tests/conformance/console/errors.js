// An error prints as its stack, headed by its class, followed by the properties that the stack does not show.
const util = require('util');
const frames = (...names) => names.map((name) => `\n    at ${name} (/lib/a.js:1:1)`).join('');
const stacked = (error, ...names) => Object.assign(error, { stack: String(error) + frames(...names) });

class NotFound extends Error {}
class HttpError extends Error {}
class Named extends Error { name = 'Named'; status = 404; }
console.log(stacked(new NotFound('a'), 'f'), stacked(new HttpError('b')), stacked(new Named('c'), 'f'));
console.log({ nested: [stacked(new TypeError('two\nlines'), 'f', 'g')] });
console.log(Object.assign(stacked(new Error('coded'), 'f'), { code: 'E1', message: 'changed' }));
const shared = ['a', 'b', 'c', 'd', 'e'];
console.log(stacked(new Error('outer', { cause: stacked(new Error('inner'), 'x', ...shared) }), 'y', ...shared));
console.log(stacked(new Error('why', { cause: 'because' })), stacked(new AggregateError([stacked(new Error('one')), 2], 'all')));
console.log(Object.assign(new Error('no stack'), { stack: undefined }), Object.create(Error.prototype));
console.log(Object.setPrototypeOf(stacked(new RangeError('bare')), null));
console.log(Object.create(stacked(new Error('parent', { cause: 1 }))));
console.log([[[stacked(new Error('deep')), Object.assign(stacked(new Error('deeper')), { a: 1 })]]]);
console.log(util.inspect(stacked(new Error('hidden')), { showHidden: true }));
console.log('%s', stacked(new Error('as a string'), 'f'));

Error.stackTraceLimit = 0;
console.log(new Error('made without frames'));
const rejected = Promise.reject(new TypeError('no'));
rejected.catch(() => {});
console.log(rejected);
