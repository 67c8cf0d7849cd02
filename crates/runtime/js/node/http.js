// The `http` module. Its classes load when they are first used.
'use strict';

const { Agent, globalAgentOptions } = require('../internal/http/agent.js');
const { validateHeaderName, validateHeaderValue } = require('../internal/http/fields.js');
const { Server } = require('../internal/http/server.js');
const { METHODS, STATUS_CODES } = require('../internal/http/vocabulary.js');
const loop = require('../internal/loop.js');
const { refuseCalls } = require('../internal/unmodelled.js');

loop.firstUse('net', 1000);
loop.firstUse('http', 3000);

/** @param {any[]} args */
const request = (...args) => new (require('../internal/http/request.js').ClientRequest)(...args);

module.exports = {
  METHODS,
  STATUS_CODES,
  Agent,
  get ClientRequest() {
    return require('../internal/http/request.js').ClientRequest;
  },
  get IncomingMessage() {
    return require('../internal/http/incoming.js').IncomingMessage;
  },
  get OutgoingMessage() {
    return require('../internal/http/outgoing.js').OutgoingMessage;
  },
  Server,
  get ServerResponse() {
    return require('../internal/http/response.js').ServerResponse;
  },
  /** @type {(options?: unknown, onRequest?: unknown) => InstanceType<typeof Server>} */
  createServer: (options, onRequest) => new Server(options, onRequest),
  validateHeaderName,
  validateHeaderValue,
  /** @param {any[]} args */
  get: (...args) => request(...args).end(),
  request,
  get maxHeaderSize() {
    return require('../internal/http/parser.js').MAX_HEADER_BYTES;
  },
  globalAgent: new Agent(globalAgentOptions),
};

refuseCalls(module.exports, 'http', [
  '_connectionListener',
  'setMaxIdleHTTPParsers',
  'setGlobalProxyFromEnv',
  'WebSocket',
  'CloseEvent',
  'MessageEvent',
]);
