// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"Interface":{"18":4,"22":0},"Readline":1,"createInterface":4},
  'Interface.prototype': {"question":1},
  'Readline.prototype': {"cursorTo":1,"moveCursor":2,"clearLine":1,"clearScreenDown":0,"commit":0,"rollback":0},
};
