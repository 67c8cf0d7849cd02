// The `http` module. Its classes load when they are first used.
'use strict';

const { Agent, defaultAgentOwner, globalAgentOptions } = require('../http/agent.js');
const { validateHeaderName, validateHeaderValue } = require('../http/fields.js');
const { Server } = require('../http/server.js');
const { METHODS, STATUS_CODES } = require('../http/vocabulary.js');
const loop = require('../loop.js');
const { refuseCalls } = require('../../language/unmodelled.js');

loop.firstUse('net', 1000);
loop.firstUse('http', 3000);

/** @param {any[]} args */
const request = (...args) => new (require('../http/request.js').ClientRequest)(...args);

module.exports = {
  METHODS,
  STATUS_CODES,
  Agent,
  get ClientRequest() {
    return require('../http/request.js').ClientRequest;
  },
  get IncomingMessage() {
    return require('../http/incoming.js').IncomingMessage;
  },
  get OutgoingMessage() {
    return require('../http/outgoing.js').OutgoingMessage;
  },
  Server,
  get ServerResponse() {
    return require('../http/response.js').ServerResponse;
  },
  /** @type {(options?: unknown, onRequest?: unknown) => InstanceType<typeof Server>} */
  createServer: (options, onRequest) => new Server(options, onRequest),
  validateHeaderName,
  validateHeaderValue,
  /** @param {any[]} args */
  get: (...args) => request(...args).end(),
  request,
  get maxHeaderSize() {
    return require('../http/parser.js').MAX_HEADER_BYTES;
  },
  globalAgent: new Agent(globalAgentOptions),
};

defaultAgentOwner.module = module.exports;

refuseCalls(module.exports, 'http', [
  '_connectionListener',
  'setMaxIdleHTTPParsers',
  'setGlobalProxyFromEnv',
  'WebSocket',
  'CloseEvent',
  'MessageEvent',
]);
