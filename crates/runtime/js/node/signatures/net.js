// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"_createServerHandle":[5,"createServerHandle"],"_normalizeArgs":[1,"normalizeArgs"],"_setSimultaneousAccepts":0,"BlockList":0,"SocketAddress":0,"connect":0,"createConnection":[0,"connect"],"createServer":2,"isIP":1,"isIPv4":1,"isIPv6":1,"Server":2,"Socket":1,"Stream":[1,"Socket"],"getDefaultAutoSelectFamily":0,"setDefaultAutoSelectFamily":1,"getDefaultAutoSelectFamilyAttemptTimeout":0,"setDefaultAutoSelectFamilyAttemptTimeout":1,"_TransferredBoundSocket":[0,"BoundSocket"],"BoundSocket":0},
  'BlockList.prototype': {"addAddress":1,"addRange":2,"addSubnet":2,"check":1,"toJSON":0,"fromJSON":1,"addAddresses":1,"addCIDR":1,"addCIDRs":1,"removeAddress":1,"removeRange":2,"removeSubnet":2,"removeCIDR":1,"clear":0},
  'SocketAddress': {"isSocketAddress":1,"parse":1},
  'SocketAddress.prototype': {"toJSON":0},
  'Server.prototype': {"_listen2":[6,"setupListenHandle"],"listen":[0,""],"address":[0,""],"getConnections":[1,""],"close":[1,""],"_emitCloseIfDrained":[0,""],"_setupWorker":[1,""],"ref":[0,""],"unref":[0,""]},
  'Socket.prototype': {"_unrefTimer":0,"_final":[1,""],"setTimeout":[2,"setStreamTimeout"],"_onTimeout":[0,""],"setNoDelay":[1,""],"setKeepAlive":{"18":[2,""],"26":[4,""]},"address":[0,""],"_read":[1,""],"end":[3,""],"resetAndDestroy":[0,""],"pause":[0,""],"resume":[0,""],"read":[1,""],"destroySoon":[0,""],"_destroy":[2,""],"_reset":[0,""],"_getpeername":[0,""],"_getsockname":[0,""],"_writeGeneric":[4,""],"_writev":[2,""],"_write":[3,""],"connect":[0,""],"ref":[0,""],"unref":[0,""],"setTypeOfService":[1,""],"getTypeOfService":[0,""]},
  'BlockList': {"isBlockList":1},
  '_TransferredBoundSocket.prototype': {"address":0,"fd":0,"close":0},
};
