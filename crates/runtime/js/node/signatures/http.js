// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"_connectionListener":[1,"connectionListener"],"Agent":1,"ClientRequest":3,"IncomingMessage":1,"OutgoingMessage":{"18":0,"20":1},"Server":2,"ServerResponse":{"18":1,"20":2},"createServer":2,"validateHeaderName":{"18":[2,"__node_internal_"],"20":[0,"wrappedFn"],"22":0},"validateHeaderValue":{"18":[2,"__node_internal_"],"20":[0,"wrappedFn"],"22":0},"get":3,"request":3,"setMaxIdleHTTPParsers":1,"WebSocket":1,"CloseEvent":1,"MessageEvent":1,"setGlobalProxyFromEnv":0},
  'Agent.prototype': {"createConnection":{"18":[0,"connect"],"22":0},"getName":0,"addRequest":4,"createSocket":3,"removeSocket":2,"keepSocketAlive":1,"reuseSocket":2,"destroy":0},
  'ClientRequest.prototype': {"_finish":0,"_implicitHeader":0,"abort":0,"destroy":1,"onSocket":2,"_deferToConnect":2,"setTimeout":2,"setNoDelay":1,"setSocketKeepAlive":2,"clearTimeout":1},
  'IncomingMessage.prototype': {"setTimeout":2,"_read":{"18":1,"26":0},"_destroy":2,"_addHeaderLines":2,"_addHeaderLine":3,"_addHeaderLineDistinct":3,"_dump":0,"_dumpAndCloseReadable":0},
  'OutgoingMessage.prototype': {"_renderHeaders":0,"cork":{"18":[0,""],"22":0},"uncork":{"18":[0,""],"22":0},"setTimeout":2,"destroy":1,"_send":4,"_writeRaw":4,"_storeHeader":2,"setHeader":2,"setHeaders":1,"appendHeader":2,"getHeader":1,"getHeaderNames":0,"getRawHeaderNames":0,"getHeaders":0,"hasHeader":1,"removeHeader":1,"_implicitHeader":0,"write":3,"addTrailers":1,"end":3,"_finish":0,"_flush":0,"_flushOutput":1,"flushHeaders":0,"pipe":0,"_isLenientHeaderValidation":[0,""]},
  'Server.prototype': {"close":{"18":[0,""],"22":0},"closeAllConnections":{"18":[0,""],"22":0},"closeIdleConnections":{"18":[0,""],"22":0},"setTimeout":2},
  'ServerResponse.prototype': {"_finish":0,"assignSocket":1,"detachSocket":1,"writeContinue":1,"writeProcessing":1,"writeEarlyHints":2,"_implicitHeader":0,"writeHead":3,"writeHeader":[3,"writeHead"],"writeInformation":3},
  'validateHeaderName': {"withoutStackTrace":[2,""]},
  'validateHeaderValue': {"withoutStackTrace":{"20":[2,""],"26":[3,""]}},
  'WebSocket.prototype': {"close":0,"send":1},
  'MessageEvent.prototype': {"initMessageEvent":1},
};
