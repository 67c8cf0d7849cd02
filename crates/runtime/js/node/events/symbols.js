// The keys of emitters. A description that Node prints is the same as Node's.
'use strict';

module.exports = {
  capture: Symbol('kCapture'),
  fixedShape: Symbol('shapeMode'),
  errorMonitor: Symbol('events.errorMonitor'),
  /** An option of `events.on`: yield the event's first argument, not the array of all. */
  firstArgument: Symbol('firstArgument'),
};
