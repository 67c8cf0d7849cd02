// Closing the socket of a message that will not be finished.
'use strict';

const { finished } = require('../builtins/stream.js');

/**
 * Destroys a socket, and says what went wrong once it is gone: its own fault if it had one, and otherwise `reason`.
 * @param {{ destroy(error?: Error | null): unknown }} socket
 * @param {Error | null | undefined} reason
 * @param {(fault: Error | null) => void} gone
 */
function hangUp(socket, reason, gone) {
  socket.destroy(reason);
  const stopWatching = finished(socket, (/** @type {(Error & { code?: string }) | undefined} */ fault) => {
    stopWatching();
    // Being closed early is what was asked for, so it is no fault.
    gone(fault && fault.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? fault : (reason ?? null));
  });
}

module.exports = { hangUp };
