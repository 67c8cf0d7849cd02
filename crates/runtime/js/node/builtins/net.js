// The `net` module, on the simulated loopback interface.
'use strict';

const { checkInteger, checkType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { isIP, isIPv4, isIPv6 } = require('../net/address.js');
const { Server } = require('../net/server.js');
const { Socket, connect } = require('../net/socket.js');
const { refuseCalls } = require('../../language/unmodelled.js');

loop.firstUse('net', 1000);

// A name has one address here, so these settings have nothing to choose between.
let selectsFamily = rules.triesEachFamily;
let attemptTimeout = rules.familyAttemptMs;

module.exports = {
  connect,
  createConnection: connect,
  /** @type {(options?: unknown, onConnection?: unknown) => InstanceType<typeof Server>} */
  createServer: (options, onConnection) => new Server(options, onConnection),
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: () => selectsFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    checkType(value, 'boolean', 'value');
    selectsFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    checkInteger(value, 'value', 1, 2 ** 31 - 1);
    attemptTimeout = Math.max(value, 10);
  },
};

refuseCalls(module.exports, 'net', [
  'BlockList',
  'BoundSocket',
  'SocketAddress',
  '_TransferredBoundSocket',
  '_createServerHandle',
  '_normalizeArgs',
  '_setSimultaneousAccepts',
]);
