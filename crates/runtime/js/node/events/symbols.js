// Keys shared by emitters and event targets. A description that Node prints is the same as Node's.
'use strict';

module.exports = {
  capture: Symbol('kCapture'),
  fixedShape: Symbol('shapeMode'),
  errorMonitor: Symbol('events.errorMonitor'),
  /** An option of `addEventListener`: the listener runs even after `stopImmediatePropagation`. */
  unstoppable: Symbol('unstoppable'),
  /** An option of `events.on`: yield the event's first argument, not the array of all. */
  firstArgument: Symbol('firstArgument'),
};
