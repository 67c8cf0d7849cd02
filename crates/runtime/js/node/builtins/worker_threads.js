// `node:worker_threads`.
'use strict';

const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');
const { codedError } = require('../../web/errors.js');
const { MessageChannel, MessagePort, endpoints } = require('../message-port.js');
const { BroadcastChannel, channels } = require('../threads/broadcast.js');
const { uncloneables, untransferable } = require('../threads/packing.js');
const { environmentData, isWorker, worker } = require('../threads/self.js');
const { SHARE_ENV, Worker } = require('../threads/worker.js');

/** @param {any} port */
function receiveMessageOnPort(port) {
  const own = channels.has(port) ? channels.of(port).port : port;
  if (!endpoints.has(own)) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  }
  const letter = endpoints.of(own).take();
  return letter && { message: letter.value };
}

/** @type {(marked: WeakSet<object>) => (value: any) => void} */
const marking = (marked) => (value) => void (Object(value) === value && marked.add(value));

module.exports = {
  isInternalThread: false,
  isMainThread: !isWorker,
  MessagePort,
  MessageChannel,
  markAsUncloneable: marking(uncloneables),
  markAsUntransferable: marking(untransferable),
  isMarkedAsUntransferable: (/** @type {any} */ value) => untransferable.has(value),
  receiveMessageOnPort,
  threadId: worker.threadId,
  threadName: worker.name,
  SHARE_ENV,
  Worker,
  parentPort: worker.parentPort,
  workerData: worker.data,
  BroadcastChannel,
  /** @type {(key: unknown, value: unknown) => void} */
  setEnvironmentData: (key, value) =>
    void (value === undefined ? environmentData.delete(key) : environmentData.set(key, value)),
  getEnvironmentData: (/** @type {unknown} */ key) => environmentData.get(key),
};

refuseCalls(module.exports, 'worker_threads', ['moveMessagePortToContext', 'postMessageToThread']);
refuseReads(module.exports, 'worker_threads', ['locks', 'resourceLimits']);
