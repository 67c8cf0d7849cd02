// Node's modules that are not modelled, as a package gets them. Many a package loads one that it needs only for another
// feature, so here only using it is refused.
'use strict';

const { refuse, refuseCalls, refuseReads } = require('../../language/unmodelled.js');

/** The functions of each module, and then its other exports. @type {Record<string, [string, string]>} */
const EXPORTS = {
  cluster: [
    'Worker disconnect fork on once setupMaster setupPrimary',
    'SCHED_NONE SCHED_RR _events _eventsCount _maxListeners schedulingPolicy settings workers',
  ],
  dgram: ['Socket _createSocketHandle createSocket', ''],
  http2: [
    `Http2ServerRequest Http2ServerResponse connect createSecureServer createServer getDefaultSettings getPackedSettings
    getUnpackedSettings performServerHandshake`,
    'sensitiveHeaders',
  ],
  inspector: ['Session close open waitForDebugger', 'DOMStorage Network NetworkResources console'],
  punycode: ['decode encode', 'version'],
  tls: [
    `SecureContext Server TLSSocket checkServerIdentity connect convertALPNProtocols createSecureContext createSecurePair
    createServer getCACertificates getCertificateCompressionAlgorithms getCiphers setDefaultCACertificates`,
    `CLIENT_RENEG_LIMIT CLIENT_RENEG_WINDOW DEFAULT_CIPHERS DEFAULT_ECDH_CURVE DEFAULT_MAX_VERSION DEFAULT_MIN_VERSION
    rootCertificates`,
  ],
  v8: [
    `DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer cachedDataVersionTag deserialize
    getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics getHeapStatistics
    isStringOneByteRepresentation queryObjects serialize setFlagsFromString setHeapProfileNearHeapLimit
    setHeapSnapshotNearHeapLimit startCpuProfile startHeapProfile stopCoverage takeCoverage writeHeapSnapshot`,
    'promiseHooks',
  ],
  vm: [
    `Script compileFunction createContext createScript isContext measureMemory runInContext runInNewContext
    runInThisContext`,
    'constants',
  ],
};

const PSEUDO_HEADERS = ['authority', 'method', 'path', 'protocol', 'scheme', 'status'];

/** The index is the code. */
const HTTP2_ERRORS = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT STREAM_CLOSED
  FRAME_SIZE_ERROR REFUSED_STREAM CANCEL`
  .split(/\s+/)
  .map((name) => `NGHTTP2_${name}`);

/** Only those of a header, a method or an error. @param {string} name */
function http2Constant(name) {
  if (HTTP2_ERRORS.includes(name)) return HTTP2_ERRORS.indexOf(name);
  const [, kind, rest] = /^HTTP2_(HEADER|METHOD)_(.*)/.exec(name) ?? refuse(`http2.constants.${name}`);
  if (kind === 'METHOD') return rest.replaceAll('_', '-');
  const header = rest.toLowerCase().replaceAll('_', '-');
  return PSEUDO_HEADERS.includes(header) ? `:${header}` : header;
}

/** @type {(api: string, changes: RegExp) => (domain: string) => string} */
const keepingDomain = (api, changes) => (domain) =>
  changes.test(domain) ? refuse(`punycode.${api} of an internationalised domain name`) : domain;

/** What packages ask of a module just to learn where they run, or as they load. @type {Record<string, () => object>} */
const ANSWERS = {
  cluster: () => ({ isMaster: true, isPrimary: true, isWorker: false }),
  http2: () => ({
    constants: new Proxy(
      {},
      {
        get: (_, name) => (typeof name === 'string' ? http2Constant(name) : undefined),
        ownKeys: () => refuse('http2.constants'),
      },
    ),
  }),
  inspector: () => ({ url: () => undefined }),
  punycode: () => ({
    toASCII: keepingDomain('toASCII', /[^ -~]/),
    toUnicode: keepingDomain('toUnicode', /[^ -~]|xn--/),
    ucs2: {
      decode: (/** @type {string} */ text) => Array.from(text, (character) => character.codePointAt(0)),
      encode: (/** @type {number[]} */ points) => String.fromCodePoint(...points),
    },
  }),
  v8: () => {
    const startupSnapshot = { isBuildingSnapshot: () => false };
    const others = ['addDeserializeCallback', 'addSerializeCallback', 'setDeserializeMainFunction'];
    refuseCalls(startupSnapshot, 'v8.startupSnapshot', others);
    return { startupSnapshot };
  },
};

/** @type {Map<string, object>} */
const made = new Map();

/**
 * @param {string} name Without `node:`.
 * @returns {object | undefined}
 */
function standInFor(name) {
  if (!made.has(name) && Object.hasOwn(EXPORTS, name)) {
    const [functions, others] = EXPORTS[name].map((names) => names.match(/\S+/g) ?? []);
    const exported = ANSWERS[name]?.() ?? {};
    refuseCalls(exported, name, functions);
    refuseReads(exported, name, others);
    made.set(name, exported);
  }
  return made.get(name);
}

module.exports = { standInFor };
