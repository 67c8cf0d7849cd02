// Stack traces in V8's format.
'use strict';

/** @type {any} */ (Error).prepareStackTrace = (/** @type {Error} */ error, /** @type {any[]} */ frames) =>
  frames
    .filter((frame) => frame.getFileName()?.startsWith('/'))
    .reduce((stack, frame) => `${stack}\n    at ${frame.getFileName()}:${frame.getLineNumber()}`, `${error}`);
