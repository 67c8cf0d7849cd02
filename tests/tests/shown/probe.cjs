// Preloaded into real Node. At each write to stdout it pauses in V8's debugger, and notes the call stack with its
// variables, the promises and the active resources as one line of JSON in the file that HEXLOOP_PROBE names.
'use strict';

const { openSync, writeSync } = require('node:fs');
const { Session } = require('node:inspector');
const { inspect } = require('node:util');
const { promiseHooks } = require('node:v8');

// The program may replace any of these.
const { stringify } = JSON;
const { apply } = Reflect;
const { getActiveResourcesInfo } = process;
const { captureStackTrace } = Error;
const { getPrototypeOf } = Object;
const PROMISE_PROTOTYPE = Promise.prototype;
const folder = process.cwd();

const log = openSync(process.env.HEXLOOP_PROBE, 'w');
let printsLeft = Number(process.env.HEXLOOP_PROBE_PRINTS);
delete process.env.HEXLOOP_PROBE;
delete process.env.HEXLOOP_PROBE_PRINTS;

/** The program's own files, by V8's id. */
const scripts = new Map();
let frames = [];

const session = new Session();
session.connect();
session.on('Debugger.scriptParsed', ({ params: { scriptId, url } }) => {
  if (url.startsWith('file:') && !url.endsWith('/probe.cjs')) scripts.set(scriptId, { path: url.split('?')[0] });
});
session.on('Debugger.paused', ({ params }) => {
  frames = params.callFrames.filter(({ location }) => scripts.has(location.scriptId)).map(describe);
  session.post('Debugger.resume');
});
session.post('Debugger.enable');

// The debugger hands over a scope as a handle. Calling `receive` through the debugger turns that into the object.
let received;
let receiver;
globalThis.receive = (scope) => (received = scope);
session.post('Runtime.evaluate', { expression: 'receive' }, (error, { result }) => (receiver = result.objectId));
delete globalThis.receive;

function textOf(value, options) {
  try {
    return inspect(value, options).replaceAll(folder, '/app');
  } catch {
    return '<threw>';
  }
}

/** The text of each variable that a frame sees, and where its scope starts. */
function variablesOf(scopeChain, script) {
  const variables = { __proto__: null };
  const scopes = { __proto__: null };
  for (const { type, object, startLocation } of scopeChain) {
    if (type === 'global' || type === 'script' || type === 'with') continue;
    const call = { objectId: receiver, functionDeclaration: 'function (scope) { this(scope); }' };
    session.post('Runtime.callFunctionOn', { ...call, arguments: [{ objectId: object.objectId }] });
    for (const name of Object.keys(received)) {
      variables[name] ??= textOf(Object.getOwnPropertyDescriptor(received, name).value);
      scopes[name] ??= startLocation ? offsetIn(script, startLocation) : 0;
    }
  }
  return { variables, scopes };
}

function offsetIn({ lines }, { lineNumber, columnNumber }) {
  return lines.slice(0, lineNumber).reduce((length, line) => length + line.length + 1, columnNumber);
}

const MOST_PROMISES = 2000;
const MAKERS = /^(Promise|resolve|reject|withResolvers|try|then|catch|finally|all|allSettled|any|race)$/;
const COMBINATORS = /^(all|allSettled|any|race)$/;
/** Those that the program's own code has made, each with what made it and where. */
const promises = [];
let promisesSeen = 0;

function callersOf(callee) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  Object.assign(Error, { prepareStackTrace: (error, sites) => sites, stackTraceLimit: 8 });
  captureStackTrace(holder, callee);
  const { stack } = holder;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

promiseHooks.onInit(function notePromise(promise, parent) {
  if (++promisesSeen > MOST_PROMISES) return;
  const sites = callersOf(notePromise).filter((site) => site.getFileName() !== 'node:internal/promise_hooks');
  if (getPrototypeOf(promise) !== PROMISE_PROTOTYPE) {
    const caller = sites.find((site) => site.getFileName() && !site.isConstructor());
    promises.push({ promise, maker: 'subclass', line: caller?.getLineNumber() ?? 0 });
    return;
  }
  const depth = sites.findIndex((site) => site.getFileName());
  if (!sites[depth]?.getFileName().includes(folder) || sites[depth].isAsync()) return;
  const builtIns = sites.slice(0, depth).map((site) => site.getFunctionName());
  // `catch` and `finally` make theirs through `then`. Any other built-in within a built-in works for a combinator.
  const maker = builtIns.join(' ').replace(/^then (?=catch|finally)/, '');
  const [line, position] = [sites[depth].getLineNumber(), sites[depth].getPosition()];
  if (parent && COMBINATORS.test(builtIns.at(-1))) {
    // A combinator subscribes to an item. If it has just wrapped that item itself, the wrapper is not the program's.
    const last = promises.at(-1);
    if (last?.promise === parent && last.position === position) promises.pop();
  } else if (maker === 'resolve' && promises.some((earlier) => earlier.maker === 'subclass')) {
    // It may be wrapping a subclass's promise, and Hexloop shows such a wrapper only once something waits for it.
    promises.push({ promise, maker: 'subclass', line });
  } else if (MAKERS.test(maker)) {
    promises.push({ promise, maker, line, position });
  } else if (depth === 0 && !parent) {
    promises.push({ promise, maker: 'async', line: sites[0].getEnclosingLineNumber() });
  }
});

function describePromises() {
  if (promisesSeen > MOST_PROMISES) return null;
  const options = { depth: 0, customInspect: false, breakLength: Infinity };
  return promises.map(({ promise, maker, line }) => ({ maker, line, text: textOf(promise, options) }));
}

function describe({ functionName, scopeChain, location }) {
  const { scriptId } = location;
  const script = scripts.get(scriptId);
  if (!script.lines) {
    session.post('Debugger.getScriptSource', { scriptId }, (error, { scriptSource }) => {
      script.lines = scriptSource.split('\n');
    });
  }
  const place = { path: script.path, line: location.lineNumber + 1, offset: offsetIn(script, location) };
  return { name: functionName, ...place, ...variablesOf(scopeChain, script) };
}

function observe(text) {
  // eslint-disable-next-line no-debugger
  debugger;
  writeSync(log, `${stringify({ text, frames, promises: describePromises(), resources: getActiveResourcesInfo() })}\n`);
}

const { write } = process.stdout;
let isObserving = false;
process.stdout.write = function (...args) {
  // Inspecting a value may run the program's code.
  if (isObserving) return true;
  isObserving = true;
  try {
    if (printsLeft-- > 0) observe(`${args[0]}`);
  } finally {
    isObserving = false;
  }
  return apply(write, this, args);
};

// The program reaches only its own servers. It is ended where it asks for any other port or host.
const LOCAL_HOSTS = ['localhost', '127.0.0.1', '::1'];
const ownPorts = new Set();
const { TCP } = process.binding('tcp_wrap');
const dns = require('node:dns');

function before(owner, method, check) {
  owner[method] = new Proxy(owner[method], {
    apply(original, receiver, args) {
      check(receiver, args);
      return apply(original, receiver, args);
    },
  });
}

before(TCP.prototype, 'listen', (handle) => {
  const address = {};
  handle.getsockname(address);
  ownPorts.add(address.port);
});
for (const method of ['connect', 'connect6']) {
  before(TCP.prototype, method, (handle, [, host, port]) => {
    if (!LOCAL_HOSTS.includes(host) || !ownPorts.has(port)) process.reallyExit(0);
  });
}
for (const owner of [dns, dns.promises]) {
  before(owner, 'lookup', (receiver, [host]) => {
    if (!LOCAL_HOSTS.includes(host)) process.reallyExit(0);
  });
}
