// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"once":[2,"once","AsyncFunction"],"on":2,"getEventListeners":2,"EventEmitter":1,"EventEmitterAsyncResource":0,"setMaxListeners":[0,""],"init":[1,""],"listenerCount":{"18":[2,""],"24":2},"addAbortListener":2,"getMaxListeners":1},
  'EventEmitter.prototype': {"setMaxListeners":1,"getMaxListeners":0,"emit":1,"addListener":2,"on":[2,"addListener"],"prependListener":2,"once":2,"prependOnceListener":2,"removeListener":2,"off":[2,"removeListener"],"removeAllListeners":1,"listeners":1,"rawListeners":1,"listenerCount":2,"eventNames":0},
  'EventEmitterAsyncResource.prototype': {"emit":1,"emitDestroy":0},
};
