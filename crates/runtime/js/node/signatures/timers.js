// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"setTimeout":{"18":5,"22":2},"clearTimeout":1,"setImmediate":{"18":4,"22":1},"clearImmediate":1,"setInterval":{"18":5,"22":2},"clearInterval":1,"_unrefActive":[1,"unrefActive"],"active":1,"unenroll":1,"enroll":2},
};
