// `stream/web`, whose classes are globals too.
'use strict';

const { exportLazily } = require('../../../language/lazy-exports.js');

/** @type {(file: () => any, names: string) => void} */
function exportFrom(file, names) {
  exportLazily(exports, Object.fromEntries(names.split(/\s+/).map((name) => [name, () => file()[name]])));
}

exportFrom(
  () => require('../../../web/streams/readable.js'),
  `ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableByteStreamController ReadableStreamDefaultController`,
);
exportFrom(() => require('../../../web/streams/transform.js'), 'TransformStream TransformStreamDefaultController');
exportFrom(
  () => require('../../../web/streams/writable.js'),
  'WritableStream WritableStreamDefaultWriter WritableStreamDefaultController',
);
exportFrom(() => require('../../../web/streams/strategies.js'), 'ByteLengthQueuingStrategy CountQueuingStrategy');
exportFrom(() => require('../../../web/streams/text.js'), 'TextEncoderStream TextDecoderStream');
exportFrom(() => require('../../zlib/web.js'), 'CompressionStream DecompressionStream');
