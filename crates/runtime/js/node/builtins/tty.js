// `tty`. Only the page's standard input is a terminal. The classes are there for `instanceof`, and using them is refused.
'use strict';

const { refuseCalls } = require('../../language/unmodelled.js');
const { Socket } = require('./net.js');

/** @type {Record<string, any>} */
const tty = { isatty: (/** @type {unknown} */ fd) => fd === 0 && binding('input').isTyped() };
refuseCalls(tty, 'tty', ['ReadStream', 'WriteStream']);

for (const Class of [tty.ReadStream, tty.WriteStream]) {
  Object.setPrototypeOf(Class, Socket);
  Object.setPrototypeOf(Class.prototype, Socket.prototype);
}

refuseCalls(tty.ReadStream.prototype, 'tty.ReadStream.prototype', ['setRawMode']);
tty.WriteStream.prototype.isTTY = true;
refuseCalls(tty.WriteStream.prototype, 'tty.WriteStream.prototype', [
  'getColorDepth',
  'hasColors',
  '_refreshSize',
  'cursorTo',
  'moveCursor',
  'clearLine',
  'clearScreenDown',
  'getWindowSize',
]);

module.exports = tty;
