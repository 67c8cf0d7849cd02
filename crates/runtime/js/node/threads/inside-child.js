// A child process's side of things: its channel, its input and the signals that it is sent.
'use strict';

const process = require('../builtins/process.js');
const loop = require('../loop.js');
const { current } = require('../process/current.js');
const mail = require('./mail.js');

const host = binding('host');
const threads = binding('threads');

/** @type {(start: ThreadStart) => void} */
function openChannel({ lines, clones = false }) {
  const setRef = require('./channel.js').attachChannel(process, lines.ipc, { api: 'process', clones });
  const listeners = () => process.listenerCount('message') + process.listenerCount('disconnect');
  process.on(
    'newListener',
    (/** @type {unknown} */ name) => (name === 'message' || name === 'disconnect') && setRef(true),
  );
  process.on(
    'removeListener',
    (/** @type {unknown} */ name) => (name === 'message' || name === 'disconnect') && setRef(listeners() > 0),
  );
}

/** The parent has to know whether a signal ends this process, which may be too busy to say. @param {number} mailbox */
function hearSignals(mailbox) {
  const board = new mail.Board(`signals ${threads.id}`);
  /** @type {(isHandled: boolean) => (name: unknown) => void} */
  const tell = (isHandled) => (name) => {
    if (typeof name === 'string' && name.startsWith('SIG') && process.listenerCount(name) === 0) {
      board.post([name, isHandled, threads.now()]);
    }
  };
  process.on('newListener', tell(true));
  process.on('removeListener', tell(false));
  current.onFatalSignal = (name) => board.post([name, null, threads.now()]);
  mail.claim(mailbox, (post) => {
    if (post.text === '') return;
    const [name, number] = mail.parse(post.text);
    mail.noteDelivery(
      loop.poll({ api: 'process', name }, () => process.emit(name, name, number)),
      post,
    );
  });
}

/** Input waits in its mailbox until the program reads it, as a stream or all at once. @param {number} mailbox */
function openInput(mailbox) {
  /** @type {unknown} */
  let stream;
  const get = () =>
    (stream ??= require('./pipe.js').readableOf(mailbox, 'process.stdin', { encoding: 'base64', isEager: false }));
  Object.defineProperty(process, 'stdin', { get, enumerable: true, configurable: true });
  threads.setOwned(mailbox, false);
  require('../fs/kernel.js').opened(0, 'read').node.load = () => {
    if (stream) host.refuse('reading standard input both as a stream and as a file');
    const { Buffer } = require('../builtins/buffer.js');
    /** @type {string[]} */
    const texts = [];
    threads.setOwned(mailbox, true);
    while (texts.at(-1) !== '') {
      loop.block('fs.readSync', threads.sleep(mailbox, Infinity, 'fs.readSync'));
      texts.push(...threads.collect(mailbox).map(([, text]) => text));
    }
    return new Uint8Array(Buffer.concat(texts.map((text) => Buffer.from(text, 'base64'))));
  };
}

/** @type {(start: ThreadStart, runEntry: () => void) => void} */
function setUp(start, runEntry) {
  if (start.lines.ipc) openChannel(start);
  if (start.lines.stdin) openInput(start.lines.stdin[0]);
  hearSignals(start.lines.signals[0]);
  const { crash } = host;
  host.crash = (...report) => {
    mail.flush();
    return crash(...report);
  };
  runEntry();
}

module.exports = { setUp };
