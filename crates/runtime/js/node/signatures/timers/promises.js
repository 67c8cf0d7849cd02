// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"setTimeout":2,"setImmediate":1,"setInterval":[2,"setInterval","AsyncGeneratorFunction"]},
};
