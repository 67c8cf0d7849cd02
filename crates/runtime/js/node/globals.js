// Node's globals. Each loads its file when it is first read.
'use strict';

const { signGlobal, signModule } = require('./signatures.js');

/**
 * @param {string[]} names
 * @param {(name: string) => unknown} load
 * @param {boolean} [enumerable]
 */
function lazy(names, load, enumerable = false) {
  for (const name of names) {
    const set = (/** @type {unknown} */ value) => {
      Reflect.defineProperty(globalThis, name, { value, enumerable, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(globalThis, name, { get: () => set(load(name)), set, enumerable, configurable: true });
  }
}

/** @type {(file: () => any) => (name: string) => unknown} */
const exportOf = (file) => (name) => signGlobal(name, file()[name]);

/** @type {(name: string) => any} */
const builtin = (name) => signModule(name, require(`./builtins/${name}.js`));

lazy(['global'], () => globalThis, true);
lazy(['process'], () => builtin('process'));
lazy(['console'], () => builtin('console'));
lazy(
  ['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'clearInterval', 'clearImmediate'],
  exportOf(() => require('./timer-functions.js')),
  true,
);
lazy(['queueMicrotask'], () => require('./ticks.js').queueMicrotask, true);
lazy(['performance'], () => require('../web/performance/performance.js').performance, true);
lazy(['Performance'], () => require('../web/performance/performance.js').Performance);
lazy(['DOMException'], () => require('../web/dom-exception.js').DOMException);
lazy(
  ['Event', 'EventTarget', 'MessageEvent'],
  exportOf(() => require('../web/event-target.js')),
);
lazy(
  ['AbortController', 'AbortSignal'],
  exportOf(() => require('../web/abort.js')),
);
lazy(
  ['MessageChannel', 'MessagePort'],
  exportOf(() => require('./message-port.js')),
);
lazy(['Buffer'], () => builtin('buffer').Buffer);
lazy(
  ['Blob', 'File'],
  exportOf(() => require('../web/blob.js')),
);
lazy(
  ['atob', 'btoa'],
  exportOf(() => builtin('buffer')),
  true,
);
lazy(
  ['TextEncoder', 'TextDecoder'],
  exportOf(() => require('../web/text-encoding.js')),
);
lazy(['URL'], () => require('../web/url/url.js').URL);
lazy(['URLSearchParams'], () => require('../web/url/search-params.js').URLSearchParams);
lazy(
  ['structuredClone'],
  exportOf(() => require('../web/clone.js')),
  true,
);
lazy(
  ['fetch'],
  exportOf(() => require('./fetch/fetch.js')),
  true,
);
lazy(
  ['Headers', 'Request', 'Response'],
  exportOf(() => require('./fetch/fetch.js')),
);
lazy(['Intl'], () => require('../language/locale/intl.js').Intl);
require('../language/locale/install.js');

/** @param {string[]} names */
const refused = (names) => lazy(names, (name) => standIns().absentClass(name));
const standIns = () => require('../language/stand-ins.js');

lazy(['FinalizationRegistry'], () => standIns().FinalizationRegistry);
lazy(['WebAssembly'], (name) => standIns().absentNamespace(name));
lazy(['BroadcastChannel'], () => require('./threads/broadcast.js').BroadcastChannel);
lazy(['Atomics'], () => require('./threads/atomics.js').Atomics);
refused(['FormData']);
lazy(
  [
    'ByteLengthQueuingStrategy',
    'CompressionStream',
    'CountQueuingStrategy',
    'DecompressionStream',
    'ReadableByteStreamController',
    'ReadableStream',
    'ReadableStreamBYOBReader',
    'ReadableStreamBYOBRequest',
    'ReadableStreamDefaultController',
    'ReadableStreamDefaultReader',
    'TextDecoderStream',
    'TextEncoderStream',
    'TransformStream',
    'TransformStreamDefaultController',
    'WritableStream',
    'WritableStreamDefaultController',
    'WritableStreamDefaultWriter',
  ],
  (name) => builtin('stream/web')[name],
);
if (rules.hasCustomEvent) lazy(['CustomEvent'], () => require('../web/event-target.js').CustomEvent);
if (rules.hasPerformanceClasses) {
  lazy(
    [
      'PerformanceEntry',
      'PerformanceMark',
      'PerformanceMeasure',
      'PerformanceObserver',
      'PerformanceObserverEntryList',
    ],
    exportOf(() => require('../web/performance/timeline.js')),
  );
  refused(['PerformanceResourceTiming']);
}
if (rules.hasGlobalCrypto) {
  lazy(['crypto'], () => require('./builtins/crypto.js').webcrypto, true);
  refused(['Crypto', 'CryptoKey', 'SubtleCrypto']);
}
if (rules.hasNavigator) {
  lazy(['Navigator', 'navigator'], (name) => Reflect.get(require('./navigator.js'), name));
  refused(['WebSocket']);
}
if (rules.hasUrlPattern) refused(['CloseEvent', 'URLPattern']);
if (rules.hasWebStorage) {
  refused(['ErrorEvent', 'QuotaExceededError', 'Storage']);
  lazy(['localStorage', 'sessionStorage'], binding('host').refuse);
}

const { Date: EngineDate } = globalThis;
lazy(['Date'], () => require('../language/date.js').onVirtualClock(EngineDate));
Math.random = Object.defineProperty(binding('host').random, 'name', { value: 'random' });
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
