// `process.allowedNodeEnvironmentFlags`, by which packages test for a feature. Only the flags that are known answer.
'use strict';

const { refuse, refuseReads } = require('../../language/unmodelled.js');

const OWNER = 'process.allowedNodeEnvironmentFlags';

/** @type {Map<unknown, boolean>} */
const KNOWN = new Map([['--use-env-proxy', rules.hasEnvironmentProxy]]);

module.exports = { has: (/** @type {unknown} */ flag) => KNOWN.get(flag) ?? refuse(`${OWNER}.has('${flag}')`) };
refuseReads(module.exports, OWNER, ['entries', 'forEach', 'keys', 'size', 'values']);
Object.defineProperty(module.exports, Symbol.iterator, { get: () => refuse(`iterating over ${OWNER}`) });
