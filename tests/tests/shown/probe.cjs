// Preloaded into real Node. At each write to stdout it pauses in V8's debugger, and notes the call stack and the
// active resources as one line of JSON in the file that HEXLOOP_PROBE names.
'use strict';

const { openSync, writeSync } = require('node:fs');
const { Session } = require('node:inspector');

// The program may replace any of these.
const { stringify } = JSON;
const { apply } = Reflect;
const { getActiveResourcesInfo } = process;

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

function describe({ functionName, location: { scriptId, lineNumber, columnNumber } }) {
  const script = scripts.get(scriptId);
  if (!script.lines) {
    session.post('Debugger.getScriptSource', { scriptId }, (error, { scriptSource }) => {
      script.lines = scriptSource.split('\n');
    });
  }
  const lineStart = script.lines.slice(0, lineNumber).reduce((length, line) => length + line.length + 1, 0);
  return { name: functionName, path: script.path, line: lineNumber + 1, offset: lineStart + columnNumber };
}

function observe(text) {
  // eslint-disable-next-line no-debugger
  debugger;
  writeSync(log, `${stringify({ text, frames, resources: getActiveResourcesInfo() })}\n`);
}

const { write } = process.stdout;
process.stdout.write = function (...args) {
  if (printsLeft-- > 0) observe(`${args[0]}`);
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
