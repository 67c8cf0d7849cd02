// What Node prints when an exception ends the process.
'use strict';

const host = binding('host');

/**
 * One line that names what was thrown.
 * @param {any} error
 */
function summarise(error) {
  try {
    return String(error).split('\n')[0];
  } catch {
    return 'an exception';
  }
}

/**
 * Prints the error and ends the run.
 * @type {(error: any, code: number, rejection: boolean) => never}
 */
function crash(error, code, rejection) {
  host.write(2, `${error?.stack ?? summarise(error)}\n\nNode.js v${rules.release}\n`);
  return host.crash(code, summarise(error), rejection);
}

module.exports = { crash, summarise };
