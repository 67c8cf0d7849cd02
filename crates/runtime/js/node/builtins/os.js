// `os`, for one fixed machine: 64-bit Linux with four cores and 8 GiB of memory.
'use strict';

const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');

const CORES = 4;
const GIB = 2 ** 30;
const HOME = '/home/node';
const SECONDS_UP_AT_START = 3600;

/** @type {() => Record<string, string | undefined>} */
const env = () => require('./process.js').env;

const os = {
  arch: () => 'x64',
  availableParallelism: () => CORES,
  cpus: () =>
    Array.from({ length: CORES }, () => ({
      model: 'Virtual CPU',
      speed: 3000,
      times: { user: 60_000, nice: 0, sys: 30_000, idle: 3_510_000, irq: 0 },
    })),
  endianness: () => 'LE',
  freemem: () => 4 * GIB,
  homedir: () => env().HOME ?? HOME,
  hostname: () => 'hexloop',
  loadavg: () => [0, 0, 0],
  networkInterfaces: () => ({
    lo: [
      {
        address: '127.0.0.1',
        netmask: '255.0.0.0',
        family: 'IPv4',
        mac: '00:00:00:00:00:00',
        internal: true,
        cidr: '127.0.0.1/8',
      },
    ],
  }),
  platform: () => 'linux',
  release: () => '6.1.0',
  tmpdir: () => (env().TMPDIR || env().TMP || env().TEMP || '/tmp').replace(/(.)\/$/, '$1'),
  totalmem: () => 8 * GIB,
  type: () => 'Linux',
  userInfo: () =>
    Object.assign(Object.create(null), { uid: 1000, gid: 1000, username: 'node', homedir: HOME, shell: '/bin/sh' }),
  uptime: () => SECONDS_UP_AT_START + Math.floor(require('../loop.js').nowMillis() / 10) / 100,
  version: () => '#1 SMP',
  machine: () => 'x86_64',
};
// Node lets a fact stand for its value in a template.
for (const [name, fact] of Object.entries(os)) {
  if (!['cpus', 'loadavg', 'networkInterfaces', 'userInfo'].includes(name)) {
    Object.assign(fact, { [Symbol.toPrimitive]: () => fact() });
  }
}
refuseCalls(os, 'os', ['getPriority', 'setPriority']);
refuseReads(os, 'os', ['constants']);

for (const [name, value] of Object.entries({ EOL: '\n', devNull: '/dev/null' })) {
  Object.defineProperty(os, name, { value, enumerable: true, configurable: true });
}

module.exports = os;
