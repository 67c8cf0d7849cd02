// `ChildProcess`, as its parent sees it.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { permit } = require('../../web/interface.js');
const EventEmitter = require('../builtins/events.js');
const context = require('../context.js');
const loop = require('../loop.js');
const { current } = require('../process/current.js');
const { attachChannel } = require('./channel.js');
const { launch, signalNumber } = require('./launch.js');
const mail = require('./mail.js');
const { readableOf, writableOf } = require('./pipe.js');

class ChildProcess extends EventEmitter {
  connected = false;
  /** @type {string | null} */
  signalCode = null;
  /** @type {number | null} */
  exitCode = null;
  killed = false;
  /** Until it has ended. @type {import('./launch.js').Launched | undefined} */
  #running;
  #hold = new loop.Hold('child');
  /** `close` comes once the process has ended, and each of its pipes has. */
  #openParts = 1;

  /**
   * @param {unknown} key
   * @param {string} api
   * @param {string} command
   * @param {string[]} args
   * @param {any} options
   */
  constructor(key, api, command, args, options) {
    if (key !== permit) refuse('new ChildProcess');
    super();
    const running = (this.#running = launch(api, command, args, options));
    const { stdin, stdout, stderr, ipc } = running.lines;
    this.spawnfile = command;
    this.spawnargs = [command, ...args];
    this.pid = running.pid;
    this.#hold.set(true);
    loop.tick(api, () => this.emit('spawn'));

    this.stdin = stdin ? writableOf(stdin, 'child.stdin') : null;
    this.stdout = stdout ? this.#openOutput(stdout[0], 'child.stdout') : null;
    this.stderr = stderr ? this.#openOutput(stderr[0], 'child.stderr') : null;
    this.stdio = [this.stdin, this.stdout, this.stderr, ...(ipc ? [null] : [])];
    if (ipc) {
      this.#openParts++;
      const clones = options.serialization === 'advanced';
      attachChannel(this, ipc, { api: 'child', clones, onEnd: () => this.#closePart() })(true);
    }
    this.#awaitEnd(running);
    this.#obey(options);
  }

  /** @param {unknown} [signal] */
  kill(signal) {
    const number = signalNumber(signal);
    if (!this.#running) return false;
    this.#running.signal(number);
    this.killed = true;
    return true;
  }

  ref() {
    this.#hold.set(this.#running !== undefined);
  }

  unref() {
    this.#hold.set(false);
  }

  /** @type {(mailbox: number, api: string) => any} */
  #openOutput(mailbox, api) {
    this.#openParts++;
    return readableOf(mailbox, api, { encoding: 'utf8', isEager: true }).on('close', () => this.#closePart());
  }

  #closePart() {
    if (--this.#openParts === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  /** @param {import('./launch.js').Launched} running */
  #awaitEnd(running) {
    const scope = context.capture();
    (current.children ??= new Map()).set(running.pid, (/** @type {number} */ number) => {
      if (!this.#running) throw Object.assign(new Error('kill ESRCH'), { errno: -3, code: 'ESRCH', syscall: 'kill' });
      running.signal(number);
      return true;
    });
    mail.claim(running.exitMailbox, (post) => {
      mail.close(running.exitMailbox);
      const end = () => context.within(scope, () => this.#end(running.statusOf(post.text)));
      mail.noteDelivery(loop.poll({ api: 'child', name: 'exit' }, end), post);
    });
  }

  /** @param {[number | null, string | null]} status */
  #end(status) {
    [this.exitCode, this.signalCode] = status;
    this.#running = undefined;
    this.#hold.set(false);
    this.stdin?.destroy();
    this.emit('exit', ...status);
    // Output that nobody reads is thrown away, so that `close` can come.
    loop.tick('child', () => [this.stdout, this.stderr].forEach((stream) => stream?.readable && stream.resume()));
    this.#closePart();
  }

  /** The options that end it early. @param {any} options */
  #obey({ timeout, signal, killSignal }) {
    if (timeout > 0) {
      const timers = require('../timeouts.js');
      const timer = timers.setTimeout(() => this.kill(killSignal), timeout);
      this.once('exit', () => timers.clearTimeout(timer));
    }
    if (!signal) return;
    const abort = () => {
      if (this.kill(killSignal))
        this.emit('error', new (require('../../web/errors.js').AbortError)(undefined, { cause: signal.reason }));
    };
    if (signal.aborted) return loop.tick('child', abort);
    signal.addEventListener('abort', abort, { once: true });
    this.once('exit', () => signal.removeEventListener('abort', abort));
  }
}

module.exports = { ChildProcess };
