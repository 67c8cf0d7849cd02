// The kinds of object that pass for a stream, and how each is stopped.
'use strict';

const { AbortError } = require('../../web/errors.js');
const { tick } = require('./common.js');
const { hasMethods, isDestroyed, isReadable, isWritable, stopped } = require('./status.js');

/**
 * @typedef {object} Kind
 * @property {(stream: any) => boolean} matches
 * @property {(stream: any, error: unknown) => void} stop
 */

/** @type {Kind} */
const clientRequest = {
  matches: (stream) => hasMethods(stream, 'setHeader', 'abort'),
  stop: (request) => request.abort(),
};

/** @type {Kind} */
const clientResponse = {
  matches: (stream) => clientRequest.matches(stream.req),
  stop: (response) => response.req.abort(),
};

/** @type {Kind} */
const serverRequest = {
  matches: (stream) => 'httpVersion' in stream && hasMethods(stream, 'destroy'),
  stop(request, error) {
    // The socket must outlive the request, or no response could be sent.
    request.socket = null;
    request.destroy(error);
  },
};

/** @type {Kind} */
const destroyable = {
  matches: (stream) => hasMethods(stream, 'destroy'),
  stop: (stream, error) => stream.destroy(error),
};

/** @type {Kind} */
const closable = {
  matches: (stream) => hasMethods(stream, 'close'),
  stop: (stream) => stream.close(),
};

/** @type {Kind} It has no means to stop, so it is given the events of a stream that did. */
const bareEmitter = {
  matches: (stream) => hasMethods(stream, 'emit'),
  stop(stream, error) {
    const closeLater = () => tick(() => stream.emit('close'));
    if (!error) {
      closeLater();
      return;
    }
    tick(() => {
      stream.emit('error', error);
      closeLater();
    });
  },
};

/** The most specific come first. */
const KINDS = [clientRequest, clientResponse, serverRequest, destroyable, closable];

/** @type {(stream: object) => Kind} */
const kindOf = (stream) => KINDS.find((kind) => kind.matches(stream)) ?? bareEmitter;

/**
 * `stream.destroy`: stops a stream of any kind. Stopping one that is still in use counts as an abort.
 * @type {(stream: any, error?: unknown) => void}
 */
function destroy(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  const isInUse = isReadable(stream) || isWritable(stream);
  kindOf(stream).stop(stream, !error && isInUse ? new AbortError() : error);
  if (!stream.destroyed) stopped.add(stream);
}

module.exports = { clientRequest, clientResponse, destroy };
