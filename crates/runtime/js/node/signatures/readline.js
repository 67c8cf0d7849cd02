// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"Interface":4,"clearLine":3,"clearScreenDown":2,"createInterface":4,"cursorTo":4,"emitKeypressEvents":1,"moveCursor":4},
  'Interface.prototype': {"question":{"18":[3,""],"20":3},"_setRawMode":[1,"[_setRawMode]"],"_onLine":[1,"[_onLine]"],"_writeToOutput":[1,"[_writeToOutput]"],"_addHistory":[0,"[_addHistory]"],"_refreshLine":[0,"[_refreshLine]"],"_normalWrite":[1,"[_normalWrite]"],"_insertString":[1,"[_insertString]"],"_tabComplete":[1,""],"_wordLeft":[0,"[_wordLeft]"],"_wordRight":[0,"[_wordRight]"],"_deleteLeft":[0,"[_deleteLeft]"],"_deleteRight":[0,"[_deleteRight]"],"_deleteWordLeft":[0,"[_deleteWordLeft]"],"_deleteWordRight":[0,"[_deleteWordRight]"],"_deleteLineLeft":[0,"[_deleteLineLeft]"],"_deleteLineRight":[0,"[_deleteLineRight]"],"_line":[0,"[_line]"],"_historyNext":[0,"[_historyNext]"],"_historyPrev":[0,"[_historyPrev]"],"_getDisplayPos":[1,"[_getDisplayPos]"],"_getCursorPos":[0,"getCursorPos"],"_moveCursor":[1,"[_moveCursor]"],"_ttyWrite":[2,"[_ttyWrite]"]},
};
