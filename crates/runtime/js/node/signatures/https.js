// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"Agent":1,"Server":2,"createServer":2,"get":3,"request":0},
  'Agent.prototype': {"createConnection":{"18":3,"22":0},"getName":0,"_getSession":1,"_cacheSession":2,"_evictSession":1,"keepSocketAlive":1},
  'Server.prototype': {"closeAllConnections":{"18":[0,""],"22":0},"closeIdleConnections":{"18":[0,""],"22":0},"setTimeout":2,"close":{"20":[0,""],"22":0}},
};
