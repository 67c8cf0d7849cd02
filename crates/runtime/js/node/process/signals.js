// `process.kill`, for signals that the process sends to itself.
'use strict';

const { codedError, invalidArgType } = require('../../web/errors.js');
const { poll } = require('../loop.js');
const { current } = require('./current.js');

const host = binding('host');

/** Linux's signals. The index is the number. */
const NAMES = `0 HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN
  TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`
  .split(/\s+/)
  .map((name) => `SIG${name}`);
const IGNORED = ['SIGPIPE', 'SIGXFSZ', 'SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH'];
const FATAL = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGKILL', 'SIGUSR2', 'SIGALRM', 'SIGTERM'];
/** A shell reports death by a signal as this plus the signal's number. */
const KILLED = 128;

/** @type {(pid: any, signal?: any) => true} */
function kill(pid, signal) {
  const { process } = current;
  if (pid === undefined || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'of type number', pid);
  const number = Number.isInteger(signal) ? signal : NAMES.indexOf(signal || 'SIGTERM', 1);
  if (number === -1) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  const child = current.children?.get(Number(pid));
  if (child) return child(number);
  if (Number(pid) !== process.pid) host.refuse('process.kill of another process');
  if (current.isWorker && number !== 0) host.refuse('process.kill in a worker');
  if (number === 0) return true;

  const name = NAMES[number];
  if (process.listenerCount(name) > 0) {
    // A signal watcher is unref'd: it is served only if something else keeps the loop alive.
    poll({ api: 'process.kill', name }, () => process.emit(name, name, number));
  } else if (FATAL.includes(name)) {
    current.onFatalSignal?.(name);
    host.exit(KILLED + number, 'requested');
  } else if (!IGNORED.includes(name)) {
    host.refuse(`process.kill with ${name ?? signal} and no listener`);
  }
  return true;
}

/** What listening for SIGKILL or SIGSTOP throws. */
const cannotListen = () =>
  Object.assign(new Error('uv_signal_start EINVAL'), { errno: -22, code: 'EINVAL', syscall: 'uv_signal_start' });

module.exports = { FATAL, IGNORED, NAMES, cannotListen, kill };
