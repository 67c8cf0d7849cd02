// The channel between a fork and its parent. Both `child` and the child's `process` get their `send` from here.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { codedError, invalidArgType } = require('../../web/errors.js');
const loop = require('../loop.js');
const mail = require('./mail.js');
const { readPipe } = require('./pipe.js');

const SEND_MICROS = 60;

const JSON_TEXTS = { write: mail.stringify, read: mail.parse };
const CLONES = {
  write: (/** @type {unknown} */ value) => require('./packing.js').pack(value, [], require('../message-port.js').PORTS),
  read: (/** @type {string} */ text) => require('./packing.js').unpack(text, require('../message-port.js').PORTS).value,
};

/** @param {unknown} message */
function checkMessage(message) {
  if (message === undefined)
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "message" argument must be specified');
  if (!['string', 'object', 'number', 'boolean'].includes(typeof message)) {
    throw invalidArgType('message', 'one of type string, object, number, or boolean', message);
  }
}

/**
 * Gives `target` a channel. Gives back a function that says whether the channel keeps the loop alive.
 * @param {any} target
 * @param {[own: number, peer: number]} address
 * @param {{ api: string, clones: boolean, onEnd?: () => void }} options `onEnd` is told if the other side hangs up.
 */
function attachChannel(target, address, { api, clones, onEnd }) {
  const format = clones ? CLONES : JSON_TEXTS;
  const hold = new loop.Hold('child', 'IPC');
  /** Messages that came while nothing listened. @type {unknown[]} */
  const unheard = [];
  let isSetByProgram = false;
  const setRef = (/** @type {boolean} */ isRefed) => hold.set(isRefed && target.channel !== null);
  const setByProgram = (/** @type {boolean} */ isRefed) => () => {
    isSetByProgram = true;
    setRef(isRefed);
  };

  /** @param {unknown} message */
  function deliver(message) {
    if (target.listenerCount('message') > 0) target.emit('message', message, undefined);
    else unheard.push(message);
  }

  /** @type {(error: Error, callback: unknown) => void} */
  const fail = (error, callback) =>
    loop.tick(api, () => (typeof callback === 'function' ? callback(error) : target.emit('error', error)), callback);

  /** @type {(message: unknown, ...rest: unknown[]) => boolean} */
  target.send = function send(message, ...rest) {
    const callback = rest.find((argument) => typeof argument === 'function');
    if (rest[0] && rest[0] !== callback) refuse('sending a handle to another process');
    if (!target.connected) {
      fail(codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'), callback);
      return false;
    }
    checkMessage(message);
    const text = format.write(message);
    loop.spend(SEND_MICROS);
    mail.send(address[1], text, `${api}.send`);
    if (callback) loop.tick(api, () => /** @type {Function} */ (callback)(null), callback);
    return true;
  };

  target.disconnect = function disconnect() {
    if (!target.connected) {
      target.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
      return;
    }
    target.connected = false;
    target.channel = null;
    loop.tick(api, () => {
      hold.set(false);
      mail.hangUp(address, `${api}.disconnect`);
      target.emit('disconnect');
    });
  };

  target.connected = true;
  target.channel = { ref: setByProgram(true), unref: setByProgram(false) };
  target.on('newListener', (/** @type {unknown} */ name) => {
    if (name === 'message' && unheard.length > 0) loop.tick(api, () => unheard.splice(0).forEach(deliver));
  });
  readPipe(
    address[0],
    { api, name: 'message' },
    (texts) => {
      if (!target.connected) return;
      for (const message of texts.map((text) => format.read(text))) loop.tick(api, () => deliver(message));
    },
    () => {
      if (!target.connected) return;
      target.disconnect();
      onEnd?.();
    },
  );
  return (/** @type {boolean} */ isRefed) => void (isSetByProgram || setRef(isRefed));
}

module.exports = { attachChannel };
