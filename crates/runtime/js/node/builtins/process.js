// The `process` object. Most snippets only want `nextTick`, so anything of size loads on first use.
'use strict';

const EventEmitter = require('./events.js');
const lifecycle = require('../lifecycle.js');
const loop = require('../loop.js');
const { PID, current, environment } = require('../process/current.js');
const { nextTick } = require('../ticks.js');
const { refuse, refuseCalls, refuseReads } = require('../../language/unmodelled.js');

const host = binding('host');
const checks = () => require('../../web/errors.js');
const memory = () => require('../process/memory.js');
const signals = () => require('../process/signals.js');
const streams = () => require('../process/streams.js');
const warnings = () => require('../process/warnings.js');

const EXEC_PATH = '/usr/local/bin/node';
const USER_ID = 1000;
/** `hrtime` counts from an arbitrary point before the process began. */
const HRTIME_ORIGIN_SECONDS = 1000;

/** @type {unknown} */
let exitCode;
/** @type {unknown} */
let stdin;

/** @param {1 | 2} fd */
const output = (fd) => (require('../stdio.js').opened[fd] ??= streams().createOutput(fd));

/** @param {[number, number]} [since] */
function hrtime(since) {
  const micros = Math.round(loop.now() * 1000);
  if (since !== undefined) {
    if (!Array.isArray(since)) throw checks().invalidArgType('time', 'an instance of Array', since);
    if (since.length !== 2) throw checks().outOfRange('time', '2', /** @type {unknown[]} */ (since).length);
  }
  const seconds = HRTIME_ORIGIN_SECONDS + Math.floor(micros / 1e6) - (since?.[0] ?? 0);
  const nanos = (micros % 1e6) * 1000 - (since?.[1] ?? 0);
  return nanos < 0 ? [seconds - 1, nanos + 1e9] : [seconds, nanos];
}

hrtime.bigint = () => {
  const [seconds, nanos] = hrtime();
  return BigInt(seconds) * 1000000000n + BigInt(nanos);
};

/** @param {any} code */
function checkedExitCode(code) {
  if (code === undefined || code === null) return undefined;
  const value = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code)) ? Number(code) : code;
  if (!Number.isSafeInteger(value)) checks().checkInteger(value, 'code');
  return value;
}

/** @type {(verb: 'ref' | 'unref') => (target: any) => void} */
const forward = (verb) => (target) => void (target?.[Symbol.for(`nodejs.${verb}`)] ?? target?.[verb])?.call(target);

/** @param {string} id */
function getBuiltinModule(id) {
  checks().checkType(id, 'string', 'id');
  const { isBuiltin, loadBuiltin } = require('../modules/built-in.js');
  return isBuiltin(id) ? loadBuiltin(id, 'require') : undefined;
}

const members = {
  title: 'node',
  version: `v${rules.release}`,
  versions: { node: rules.release, v8: rules.v8Release, uv: rules.libuvRelease },
  release: { name: 'node' },
  arch: 'x64',
  platform: 'linux',
  pid: PID,
  ppid: PID - 1,
  execPath: EXEC_PATH,
  execArgv: [],
  argv0: 'node',
  argv: [
    EXEC_PATH,
    `${host.root}/${host.fileNames()[0]}`,
    ...(host.hasProject ? binding('project').launch.arguments : []),
  ],
  env: new Proxy(environment, {
    set(target, name, value) {
      if (name === 'TZ' && !/^(Etc\/)?UTC$/.test(value)) refuse('process.env.TZ other than UTC');
      return Reflect.set(target, `${/** @type {string} */ (name)}`, `${value}`);
    },
    defineProperty: () => refuse('Object.defineProperty on process.env'),
  }),
  domain: null,
  _exiting: false,

  nextTick,
  exit: lifecycle.exit,
  reallyExit: lifecycle.reallyExit,
  hrtime,
  uptime: () => loop.now() / 1000,
  cwd: () => host.cwd,
  getuid: () => USER_ID,
  geteuid: () => USER_ID,
  getgid: () => USER_ID,
  getegid: () => USER_ID,
  memoryUsage: Object.assign(() => memory().memoryUsage(), { rss: () => memory().memoryUsage().rss }),
  /** @type {(pid: number, signal?: string | number) => true} */
  kill: (pid, signal) => signals().kill(pid, signal),
  /** @type {(warning: unknown, type?: unknown, code?: unknown) => void} */
  emitWarning: (warning, type, code) => warnings().emitWarning(warning, type, code),
  getActiveResourcesInfo: () => require('../process/resources.js').activeResources(),
  cpuUsage: (/** @type {unknown} */ since) => require('../monitors/cpu.js').cpuUsage(since),
  ...(rules.hasGetBuiltinModule && { getBuiltinModule }),
  openStdin: () => process.stdin.resume(),
  ...(rules.processHasRef && { ref: forward('ref'), unref: forward('unref') }),

  /** @type {(...values: unknown[]) => void} */
  _rawDebug: (...values) => host.write(2, `${require('../../web/inspect.js').format(...values)}\n`),

  hasUncaughtExceptionCaptureCallback: () => Boolean(lifecycle.state.captureCallback),
  /** @param {any} callback */
  setUncaughtExceptionCaptureCallback(callback) {
    if (callback !== null && typeof callback !== 'function') {
      throw checks().invalidArgType('fn', 'of type function or null', callback);
    }
    if (callback && lifecycle.state.captureCallback) {
      const message =
        '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
      throw checks().codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
    }
    lifecycle.state.captureCallback = callback;
  },

  get exitCode() {
    return exitCode;
  },
  set exitCode(code) {
    exitCode = rules.exitCodeIsChecked ? checkedExitCode(code) : code;
  },
  get allowedNodeEnvironmentFlags() {
    return require('../project/flags.js');
  },
  get mainModule() {
    return current.mainModule;
  },
  get stdout() {
    return output(1);
  },
  get stderr() {
    return output(2);
  },
  get stdin() {
    return (stdin ??= streams().createInput());
  },
};

/** @type {any} */
const process = new (class process extends EventEmitter {})();
Object.defineProperties(process, Object.getOwnPropertyDescriptors(members));
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });

// Node has listeners of its own for these three, and `eventNames` and `listenerCount` show them.
process.on('newListener', (/** @type {unknown} */ name) => {
  if (name === 'SIGKILL' || name === 'SIGSTOP') throw signals().cannotListen();
  if (name === 'multipleResolves') refuse("process.on('multipleResolves')");
});
process.on('removeListener', () => {});
process.on('warning', (/** @type {unknown} */ warning) => warnings().printWarning(warning));

const UNMODELLED = [
  '_fatalException',
  '_getActiveHandles',
  '_getActiveRequests',
  '_kill',
  '_linkedBinding',
  '_tickCallback',
  'assert',
  'availableMemory',
  'config',
  'constrainedMemory',
  'debugPort',
  'execve',
  'features',
  'finalization',
  'loadEnvFile',
  'moduleLoadList',
  'report',
  'sourceMapsEnabled',
  'threadCpuUsage',
];
refuseReads(process, 'process', UNMODELLED);
refuseCalls(process, 'process', [
  'abort',
  'binding',
  'chdir',
  'dlopen',
  'getgroups',
  'initgroups',
  'resourceUsage',
  'setegid',
  'seteuid',
  'setgid',
  'setgroups',
  'setSourceMapsEnabled',
  'setuid',
  'umask',
]);
refuseReads(process, 'process', [
  '_debugEnd',
  '_debugProcess',
  '_eval',
  '_preload_modules',
  '_startProfilerIdleNotifier',
  '_stopProfilerIdleNotifier',
  'addUncaughtExceptionCaptureCallback',
]);

current.process = process;
lifecycle.attach(process);
module.exports = process;
