// The `https` module: clients of outside hosts. The host does the TLS, so servers and TLS options are refused.
'use strict';

const plain = require('../http/agent.js');
const loop = require('../loop.js');
const { callable, refuseOptions } = require('../net/shared.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');

loop.firstUse('net', 1000);
loop.firstUse('http', 3000);
loop.firstUse('https', 4000);

const TLS_OPTIONS = ['ca', 'cert', 'key', 'pfx', 'ciphers', 'checkServerIdentity', 'secureContext', 'secureProtocol'];

class Agent extends plain.Agent {
  /** @param {Record<string, any>} [options] */
  constructor(options) {
    super({ defaultPort: 443, protocol: 'https:', ...options });
  }

  /** @param {Record<string, any>} options */
  createConnection(options) {
    refuseOptions(options, 'https.request', TLS_OPTIONS);
    if (options.rejectUnauthorized === false) refuse('the rejectUnauthorized option of https.request');
    const socket = super.createConnection(options);
    socket.once('ready', () => socket.emit('secureConnect'));
    refuseCalls(socket, 'socket', ['getCertificate', 'getCipher', 'getPeerCertificate', 'getProtocol', 'getSession']);
    return Object.assign(socket, { encrypted: true, authorized: true });
  }
}

/** @param {any[]} args */
function request(...args) {
  const { ClientRequest, DEFAULT_AGENT, readRequestArguments } = require('../http/request.js');
  const [options, callback] = readRequestArguments(args);
  return new ClientRequest({ ...options, [DEFAULT_AGENT]: module.exports.globalAgent }, callback);
}

module.exports = {
  Agent: callable(Agent),
  globalAgent: new Agent(plain.globalAgentOptions),
  /** @param {any[]} args */
  get: (...args) => request(...args).end(),
  request,
};

refuseCalls(module.exports, 'https', ['Server', 'createServer']);
