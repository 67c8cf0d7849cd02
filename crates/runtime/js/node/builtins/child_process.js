// `node:child_process`, for Node itself. Any other command is refused, and nothing real is ever started.
'use strict';

const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { checkType, codedError } = require('../../web/errors.js');
const { permit } = require('../../web/interface.js');
const { ChildProcess } = require('../threads/child.js');
const process = require('./process.js');

const collecting = () => require('../threads/collecting.js');

/** A word of a shell command with nothing in it that a shell would expand: bare, or in one kind of quotes. */
const WORD = /\s*(?:([\w./:=,@+-]+)|"([^"$`\\]*)"|'([^']*)')(?=\s|$)/gy;

/**
 * Any of the three may be left out.
 * @param {any[]} given
 * @returns {[args: string[], options: any, callback: Function | undefined]}
 */
function sortArguments(given) {
  const options = given.find((item) => typeof item === 'object' && item !== null && !Array.isArray(item));
  return [
    (given.find(Array.isArray) ?? []).map(String),
    options ?? {},
    given.find((item) => typeof item === 'function'),
  ];
}

/** @type {(api: string, command: any) => string[]} */
function wordsOf(api, command) {
  checkType(command, 'string', 'command');
  const words = [...command.trim().matchAll(WORD)];
  if (words.map(([whole]) => whole).join('') !== command.trim()) refuse(`${api} of a command that needs a shell`);
  return words.map(([, bare, double, single]) => bare ?? double ?? single);
}

/** @type {(file: any, ...rest: any[]) => InstanceType<typeof ChildProcess>} */
function spawn(file, ...rest) {
  checkType(file, 'string', 'file');
  const [args, options] = sortArguments(rest);
  return new ChildProcess(permit, 'child_process.spawn', file, args, options);
}

/** @type {(modulePath: any, ...rest: any[]) => InstanceType<typeof ChildProcess>} */
function fork(modulePath, ...rest) {
  const file = modulePath?.href ? require('./url.js').fileURLToPath(modulePath) : modulePath;
  checkType(file, 'string', 'modulePath');
  const [args, options] = sortArguments(rest);
  const { silent, stdio = silent ? 'pipe' : 'inherit', execArgv = [], execPath = process.execPath } = options;
  const modes = typeof stdio === 'string' ? [stdio, stdio, stdio, 'ipc'] : stdio;
  if (!modes.includes('ipc')) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  const all = [...execArgv, file, ...args];
  return new ChildProcess(permit, 'child_process.fork', execPath, all, { ...options, stdio: modes, shell: false });
}

/** @type {(api: string, words: string[], command: string, options: any, callback: Function | undefined) => InstanceType<typeof ChildProcess>} */
function startCollecting(api, [file, ...args], command, options, callback) {
  const child = new ChildProcess(permit, api, file, args, { ...options, stdio: 'pipe' });
  collecting().collectOutput(child, command, options, callback);
  return child;
}

/** @type {(file: any, ...rest: any[]) => InstanceType<typeof ChildProcess>} */
function execFile(file, ...rest) {
  checkType(file, 'string', 'file');
  const [args, options, callback] = sortArguments(rest);
  return startCollecting('child_process.execFile', [file, ...args], [file, ...args].join(' '), options, callback);
}

/** @type {(command: any, ...rest: any[]) => InstanceType<typeof ChildProcess>} */
function exec(command, ...rest) {
  const [, options, callback] = sortArguments(rest);
  return startCollecting('child_process.exec', wordsOf('child_process.exec', command), command, options, callback);
}

/** @type {(file: any, ...rest: any[]) => unknown} */
function spawnSync(file, ...rest) {
  checkType(file, 'string', 'file');
  const [args, options] = sortArguments(rest);
  return collecting().runBlocking('child_process.spawnSync', file, args, options);
}

/** @type {(file: any, ...rest: any[]) => unknown} */
function execFileSync(file, ...rest) {
  checkType(file, 'string', 'file');
  const [args, options] = sortArguments(rest);
  const result = collecting().runBlocking('child_process.execFileSync', file, args, options);
  return collecting().outputOrThrow(result, [file, ...args].join(' '), options);
}

/** @type {(command: any, options?: any) => unknown} */
function execSync(command, options = {}) {
  const [file, ...args] = wordsOf('child_process.execSync', command);
  return collecting().outputOrThrow(
    collecting().runBlocking('child_process.execSync', file, args, options),
    command,
    options,
  );
}

for (const start of [exec, execFile]) {
  const promised = (/** @type {any} */ first, /** @type {unknown[]} */ ...rest) => {
    /** @type {(...results: any[]) => void} */
    let settle = () => {};
    const promise = new Promise((resolve, reject) => {
      settle = (error, stdout, stderr) =>
        error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    });
    return Object.assign(promise, { child: start(first, ...rest, settle) });
  };
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
}

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
refuseCalls(module.exports, 'child_process', ['_forkChild']);
