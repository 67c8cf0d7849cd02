// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"isDisturbed":1,"isErrored":1,"isReadable":1,"Readable":1,"Writable":1,"Duplex":1,"Transform":1,"PassThrough":1,"pipeline":0,"addAbortSignal":2,"finished":[3,"eos"],"destroy":[2,"destroyer"],"compose":0,"Stream":1,"_isUint8Array":[1,"isUint8Array"],"_uint8ArrayToBuffer":1,"isDestroyed":1,"isWritable":1,"duplexPair":1,"setDefaultHighWaterMark":2,"getDefaultHighWaterMark":1,"_isArrayBufferView":[1,"isView"]},
  'Readable': {"ReadableState":3,"_fromList":[2,"fromList"],"from":[2,""],"fromWeb":[2,""],"toWeb":[2,""],"wrap":[2,""]},
  'Readable.prototype': {"destroy":2,"_undestroy":[0,"undestroy"],"_destroy":[2,""],"push":[2,""],"unshift":[2,""],"isPaused":[0,""],"setEncoding":[1,""],"read":[1,""],"_read":[1,""],"pipe":[2,""],"unpipe":[1,""],"on":[2,""],"addListener":[2,""],"removeListener":[2,""],"off":[2,""],"removeAllListeners":[1,""],"resume":[0,""],"pause":[0,""],"wrap":[1,""],"iterator":[1,""],"asIndexedPairs":{"18":0,"20":[0,"deprecated"]},"drop":1,"filter":2,"flatMap":2,"map":2,"take":1,"compose":2,"every":1,"forEach":2,"reduce":3,"toArray":1,"some":1,"find":2},
  'Writable': {"WritableState":3,"fromWeb":[2,""],"toWeb":[1,""]},
  'Writable.prototype': {"pipe":[0,""],"write":[3,""],"cork":[0,""],"uncork":[0,""],"setDefaultEncoding":1,"_write":[3,""],"end":[3,""],"destroy":[2,""],"_undestroy":[0,"undestroy"],"_destroy":[2,""]},
  'Duplex': {"fromWeb":[2,""],"toWeb":{"18":[1,""],"24":[2,""]},"from":[1,""]},
  'Duplex.prototype': {"write":[3,""],"cork":[0,""],"uncork":[0,""],"setDefaultEncoding":1,"_write":[3,""],"end":[3,""],"destroy":[2,""]},
  'Transform.prototype': {"_final":[1,"final"],"_transform":[3,""],"_write":[3,""],"_read":[0,""]},
  'PassThrough.prototype': {"_transform":[3,""]},
  'finished': {"finished":2},
  'Stream.prototype': {"pipe":[2,""],"eventNames":0},
};
