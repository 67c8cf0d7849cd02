// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"arrayBuffer":[1,"arrayBuffer","AsyncFunction"],"blob":[1,"blob","AsyncFunction"],"buffer":[1,"buffer","AsyncFunction"],"text":[1,"text","AsyncFunction"],"json":[1,"json","AsyncFunction"],"bytes":[1,"bytes","AsyncFunction"]},
};
