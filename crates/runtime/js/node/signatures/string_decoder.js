// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"StringDecoder":1},
  'StringDecoder.prototype': {"write":1,"end":1,"text":2},
};
