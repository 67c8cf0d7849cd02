// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"finished":2,"pipeline":0},
};
