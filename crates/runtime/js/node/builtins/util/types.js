// `util.types`: what a value is, whatever its prototype claims.
'use strict';

const { kindOf } = require('../../../language/function-kinds.js');
const { isModuleNamespace } = require('../../../web/inspect/names.js');

/** @type {Record<string, (value: any) => boolean>} */
const types = {};

/**
 * @param {string} name
 * @param {string[]} classes
 */
function define(name, classes) {
  const test = (/** @type {unknown} */ value) => classes.includes(kindOf(value));
  types[`is${name}`] = Object.defineProperty(test, 'name', { value: `is${name}` });
}

const BOXES = ['Number', 'String', 'Boolean', 'BigInt', 'Symbol'];
const ELEMENTS = [
  'Uint8',
  'Uint8Clamped',
  'Uint16',
  'Uint32',
  'Int8',
  'Int16',
  'Int32',
  'Float16',
  'Float32',
  'Float64',
  'BigInt64',
  'BigUint64',
];
const TYPED_ARRAYS = ELEMENTS.map((element) => `${element}Array`);
const BUFFERS = ['ArrayBuffer', 'SharedArrayBuffer'];
const OTHERS = ['Date', 'RegExp', 'Promise', 'Proxy', 'Map', 'Set', 'WeakMap', 'WeakSet', 'DataView'];

for (const name of [...OTHERS, ...BUFFERS, ...TYPED_ARRAYS]) define(name, [name]);
for (const name of [...BOXES, 'Arguments']) define(`${name}Object`, [name]);
define('BoxedPrimitive', BOXES);
define('AnyArrayBuffer', BUFFERS);
define('TypedArray', TYPED_ARRAYS);
define('ArrayBufferView', [...TYPED_ARRAYS, 'DataView']);
define('NativeError', ['Error']);
define('AsyncFunction', ['AsyncFunction', 'AsyncGeneratorFunction']);
define('GeneratorFunction', ['GeneratorFunction', 'AsyncGeneratorFunction']);
define('GeneratorObject', ['Generator', 'AsyncGenerator']);
define('MapIterator', ['Map Iterator']);
define('SetIterator', ['Set Iterator']);
// Nothing that Hexloop runs can make one of these.
for (const name of ['External', 'KeyObject', 'CryptoKey']) define(name, []);

types.isModuleNamespaceObject = isModuleNamespace;
types.isEventTarget = (value) => value instanceof require('../../../web/event-target.js').EventTarget;

module.exports = types;
