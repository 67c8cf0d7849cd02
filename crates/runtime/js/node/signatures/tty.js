// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"isatty":1,"ReadStream":2,"WriteStream":1},
  'ReadStream.prototype': {"setRawMode":[1,""]},
  'WriteStream.prototype': {"getColorDepth":0,"hasColors":2,"_refreshSize":[0,""],"cursorTo":[3,""],"moveCursor":[3,""],"clearLine":[2,""],"clearScreenDown":[1,""],"getWindowSize":[0,""]},
};
