// Turns the arguments of `spawn` and its kin into a child process. Only Node itself can be started.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { codedError } = require('../../web/errors.js');
const path = require('../builtins/path.js');
const process = require('../builtins/process.js');
const loop = require('../loop.js');
const { environment } = require('../process/current.js');
const { FATAL, IGNORED, NAMES } = require('../process/signals.js');
const mail = require('./mail.js');
const self = require('./self.js');
const { startThread } = require('./sharing.js');

const host = binding('host');
const threads = binding('threads');

/** Typical times on Linux: the call, and from there until the child's script runs. */
const CALL_MICROS = 3000;
const START_UP_MICROS = 130_000;
const STREAMS = /** @type {const} */ (['stdin', 'stdout', 'stderr']);

/** What Node is to run, by its command line. @type {(api: string, args: string[], cwd: string) => Pick<ThreadStart, 'argv' | 'file' | 'code' | 'kind'>} */
function entryOf(api, args, cwd) {
  const [first, ...rest] = args;
  if (first === '-v' || first === '--version') return { code: 'console.log(process.version)', argv: [] };
  if (first === '--input-type=module') return { ...entryOf(api, rest, cwd), kind: 'module' };
  if ((first === '-e' || first === '--eval') && rest.length > 0) return { code: rest[0], argv: rest.slice(1) };
  if ((first === '-p' || first === '--print') && rest.length > 0) {
    return { code: `console.log(eval(${mail.stringify(rest[0])}))`, argv: rest.slice(1) };
  }
  if (first === undefined || first.startsWith('-')) refuse(`${api} of node with ${first ?? 'no script'}`);
  const file = path.resolve(cwd, first);
  return { file, argv: [file, ...rest] };
}

/** One of `pipe`, `inherit`, `ignore` and `ipc` for each descriptor. @type {(api: string, stdio: any) => string[]} */
function modesOf(api, stdio = 'pipe') {
  const given = typeof stdio === 'string' ? [stdio, stdio, stdio] : stdio;
  return Array.from({ length: Math.max(given.length, STREAMS.length) }, (_, fd) => {
    const mode = given[fd] ?? (fd < STREAMS.length ? 'pipe' : 'ignore');
    if (fd < STREAMS.length && (mode === fd || mode.fd === fd)) return 'inherit';
    const known = fd < STREAMS.length ? ['pipe', 'inherit', 'ignore'] : ['ipc', 'ignore'];
    return known.includes(mode) ? mode : refuse(`${api} with that stdio[${fd}]`);
  });
}

/**
 * @typedef {object} Launched
 * @property {number} id
 * @property {number} pid
 * @property {number} exitMailbox
 * @property {Record<string, [own: number, peer: number]>} lines The parent's address for each pipe.
 * @property {(signal: number) => void} signal
 * @property {(text: string) => [code: number | null, signal: string | null]} statusOf Reads the word of its end.
 */

/** @type {(api: string, command: string, args: string[], options: any) => Launched} */
function launch(api, command, args, options) {
  if (command !== 'node' && command !== process.execPath) refuse(`${api} of ${command}`);
  for (const name of ['shell', 'uid', 'gid']) if (options[name]) refuse(`${api} with ${name}`);
  const cwd = options.cwd?.href
    ? require('../builtins/url.js').fileURLToPath(options.cwd)
    : path.resolve(options.cwd ?? '');
  if (cwd !== host.cwd && !require('../disk.js').isDirectory(cwd)) refuse(`${api} in a folder that is not there`);
  const entry = entryOf(api, args, cwd);
  const modes = modesOf(api, options.stdio);
  const variables = Object.entries(options.env ?? environment).filter(([, value]) => value !== undefined);

  const piped = [
    ...STREAMS.filter((_, fd) => modes[fd] === 'pipe'),
    ...modes.filter((mode) => mode === 'ipc'),
    'signals',
  ];
  const lines = Object.fromEntries(piped.map((name) => [name, mail.openPair()]));
  /** @type {(fd: 1 | 2) => Outlet} */
  const outlet = (fd) =>
    modes[fd] === 'pipe' ? { mailbox: lines[STREAMS[fd]][0] } : modes[fd] === 'inherit' ? self.outlets[fd] : null;
  loop.spend(CALL_MICROS);
  const { id, exitMailbox } = startThread(
    {
      ...entry,
      ppid: process.pid,
      cwd,
      env: Object.fromEntries(variables.map(([name, value]) => [name, `${value}`])),
      outlets: { 1: outlet(1), 2: outlet(2) },
      lines: Object.fromEntries(piped.map((name) => [name, [lines[name][1], lines[name][0]]])),
      clones: options.serialization === 'advanced',
    },
    START_UP_MICROS,
  );
  return { id, pid: self.pidOf(id), exitMailbox, lines, ...signalsOf(id, lines.signals[1]) };
}

/** @type {(id: number, mailbox: number) => Pick<Launched, 'signal' | 'statusOf'>} */
function signalsOf(id, mailbox) {
  /** Whether the child handles a signal from some time on. Null says that it has sent itself that one, and dies of it. */
  const board = new mail.Board(`signals ${id}`);
  /** @type {any[]} */
  const notices = [];
  const allNotices = () => (notices.push(...board.readNew()), notices);
  return {
    signal(number) {
      const name = NAMES[number];
      mail.catchUp();
      const isHandled = allNotices().findLast(([signal, , time]) => signal === name && time <= threads.now())?.[1];
      if (isHandled) mail.send(mailbox, mail.stringify([name, number]), 'child.kill');
      else if (FATAL.includes(name)) threads.stop(id, mail.stringify({ signal: name }), 'child.kill');
      else if (number !== 0 && !IGNORED.includes(name)) refuse(`sending ${name} to a child with no listener`);
    },
    statusOf(text) {
      const { code, signal = allNotices().find(([, isHandled]) => isHandled === null)?.[0] } = mail.parse(text);
      return signal ? [null, signal] : [code, null];
    },
  };
}

/** @param {any} signal A name or a number. */
function signalNumber(signal = 'SIGTERM') {
  const number = typeof signal === 'string' ? NAMES.indexOf(signal.toUpperCase(), 1) : signal;
  if (!(number in NAMES)) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  return number;
}

module.exports = { launch, signalNumber };
