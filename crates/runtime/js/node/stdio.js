// The console's way out. It avoids `process.stdout` and `process.stderr` until the program has changed one.
'use strict';

const host = binding('host');

/**
 * The descriptors in use, each with its stream once the program has asked for it.
 * @type {Record<number, any>}
 */
const opened = {};

/** @type {(fd: 1 | 2, text: string) => void} */
function write(fd, text) {
  const stream = (opened[fd] ??= null);
  // The console takes no notice of the error from a stream that has been ended.
  if (stream && Object.hasOwn(stream, '_destroy')) stream.write(text, () => stream.once('error', () => {}));
  else if (stream && (Object.hasOwn(stream, 'write') || Object.hasOwn(stream, '_writableState'))) stream.write(text);
  else host.write(fd, text);
}

/** Writes straight to a descriptor. In a worker that is another way out than `host.write`, which its streams use. */
const descriptors = { write: host.write };

module.exports = { descriptors, opened, write };
