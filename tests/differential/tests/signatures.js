// Prints each function of the API, a line each, as [[module, owner, key], length, name, kind].
const { types } = require('node:util');

// prettier-ignore
const MODULES = [
  'events', 'util/types', 'util', 'buffer', 'assert', 'console', 'crypto', 'dns/promises', 'dns', 'fs/promises',
  'stream/promises', 'stream/consumers', 'stream', 'fs', 'net', 'http', 'https', 'module', 'os', 'path', 'perf_hooks',
  'querystring', 'readline/promises', 'readline', 'string_decoder', 'timers/promises', 'timers', 'tty', 'url', 'zlib',
];
// prettier-ignore
const PROCESS_METHODS = [
  'nextTick', 'exit', 'hrtime', 'uptime', 'cwd', 'memoryUsage', 'kill', 'emitWarning', 'getActiveResourcesInfo',
  'openStdin', 'reallyExit', 'hasUncaughtExceptionCaptureCallback', 'setUncaughtExceptionCaptureCallback',
];
// prettier-ignore
const GLOBALS = [
  'queueMicrotask', 'structuredClone', 'fetch', 'Event', 'EventTarget', 'AbortController', 'AbortSignal',
  'MessageChannel', 'MessagePort', 'MessageEvent', 'DOMException', 'Headers', 'Request', 'Response',
];
const NOT_MEMBERS = ['constructor', 'prototype', 'caller', 'arguments', 'super_'];

const seen = new Set();

function kindOf(value) {
  const prefix = (types.isAsyncFunction(value) ? 'Async' : '') + (types.isGeneratorFunction(value) ? 'Generator' : '');
  return `${prefix}Function`;
}

function visit(file, path, value) {
  if (typeof value === 'function') {
    // Where Node exports a class behind a wrapper, the class is what instances show.
    const shown = kindOf(value) === 'Function' ? (value.prototype?.constructor ?? value) : value;
    const place = [file, path.slice(0, -1).join('.'), path.at(-1)];
    console.log(JSON.stringify([place, shown.length, shown.name, kindOf(value)]));
    if (path.length > 1) return;
    walk(file, path, value);
    if (value.prototype) walk(file, [...path, 'prototype'], value.prototype);
  }
}

function walk(file, path, owner, keys = Object.getOwnPropertyNames(owner)) {
  if (seen.has(owner)) return;
  seen.add(owner);
  for (const key of keys.filter((each) => !NOT_MEMBERS.includes(each))) {
    const { get, enumerable } = Object.getOwnPropertyDescriptor(owner, key);
    const isLazyExport = path.length === 0 && (enumerable || owner === globalThis);
    if (!get || isLazyExport) visit(file, [...path, key], owner[key]);
  }
}

for (const name of MODULES) {
  const exported = require(name);
  walk(name, [], exported);
  if (typeof exported === 'function' && exported.prototype) walk(name, ['prototype'], exported.prototype);
}
walk('process', [], process, PROCESS_METHODS);
walk('globals', [], globalThis, GLOBALS);
