// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"resolve":0,"normalize":1,"isAbsolute":1,"join":0,"relative":2,"toNamespacedPath":1,"dirname":1,"basename":2,"extname":1,"format":[1,"bound _format"],"parse":1,"_makeLong":[1,"toNamespacedPath"],"matchesGlob":2},
};
