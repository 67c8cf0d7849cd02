// What both `readline` modules share: an interface that cuts a stream into lines. It has no terminal.
'use strict';

const EventEmitter = require('./builtins/events.js');
const { StringDecoder } = require('./builtins/string_decoder.js');
const { AbortError, checkSignal, checkType, codedError } = require('../web/errors.js');
const loop = require('./loop.js');
const { Subscriptions } = require('./streams/base.js');
const { onAbort } = require('./streams/finished.js');
const { refuse, refuseCalls, refuseReads } = require('../language/unmodelled.js');

/** @typedef {(answer: string) => void} Answer */

const LINE_END = rules.readlineSplitsAtSeparators ? /\r\n|[\n\r\u2028\u2029]/ : /\r\n|[\n\r]/;
const SHORTEST_CRLF_DELAY = 100;
/** The input pauses when an iterator is this many lines behind. */
const ITERATOR_BACKLOG = 1024;

class LineReader extends EventEmitter {
  terminal = false;
  line = '';
  /** @type {boolean | undefined} */
  paused;
  /** @type {boolean | undefined} */
  closed;
  #prompt;
  #decoder = new /** @type {any} */ (StringDecoder)('utf8');
  #unfinished = '';
  /**
   * When the last chunk came, if it ended in `\r`.
   * @type {number | undefined}
   */
  #returnAt;
  /** @type {{ answer: Answer, oldPrompt: string } | undefined} */
  #question;
  /** @type {any} */
  #lines;

  /** @param {any[]} args Options, or the input, output, completer and terminal. */
  constructor(...args) {
    super();
    const options = args[0]?.input ? args[0] : { input: args[0], output: args[1], terminal: args[3] };
    const { input, output, signal } = options;
    if (options.terminal ?? output?.isTTY) refuse('readline on a terminal');
    checkSignal(signal ?? undefined, 'options.signal');
    this.input = input;
    this.output = output;
    this.crlfDelay = Math.max(options.crlfDelay || 0, SHORTEST_CRLF_DELAY);
    this.#prompt = options.prompt ?? '> ';

    const links = new Subscriptions();
    links.add(input, 'error', (error) => this.emit('error', error));
    links.add(input, 'data', (chunk) => this.#take(chunk));
    links.add(input, 'end', () => {
      if (this.#unfinished !== '') this.emit('line', this.#unfinished);
      this.close();
    });
    this.once('close', () => links.clear());
    if (signal?.aborted) loop.tick('readline', () => this.close());
    else if (signal)
      this.once(
        'close',
        onAbort(signal, () => this.close()),
      );
    input.resume();
  }

  #now() {
    return this.crlfDelay === Infinity ? 0 : loop.now();
  }

  /** @param {unknown} chunk */
  #take(chunk) {
    let text = this.#decoder.write(chunk);
    if (this.#returnAt !== undefined && text[0] === '\n' && this.#now() - this.#returnAt <= this.crlfDelay) {
      text = text.slice(1);
    }
    this.#returnAt = text.endsWith('\r') ? this.#now() : undefined;
    const lines = text.split(LINE_END);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop();
    for (const line of lines) {
      const answer = this.#withdrawQuestion();
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  #withdrawQuestion() {
    const question = this.#question;
    this.#question = undefined;
    if (question) this.#prompt = question.oldPrompt;
    return question?.answer;
  }

  #checkOpen(checks = rules.closedReadlineThrows) {
    if (checks && this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  /**
   * Registers a question's callback, and withdraws it if the signal aborts.
   * @type {(reader: LineReader, query: string, signal: any, answer: Answer, aborted?: (error: Error) => void) => void}
   */
  static ask(reader, query, signal, answer, aborted) {
    reader.#ask(query, signal, answer, aborted);
  }

  /** @type {(query: string, signal: any, answer: Answer, aborted?: (error: Error) => void) => void} */
  #ask(query, signal, answer, aborted) {
    checkSignal(signal ?? undefined, 'options.signal');
    const abort = () => aborted?.(new AbortError(undefined, { cause: signal.reason }));
    if (signal?.aborted) return abort();
    this.#checkOpen(true);
    const cancel = () => {
      if (this.#withdrawQuestion()) this.output?.write('\r\n');
      abort();
    };
    const forgetSignal = signal ? onAbort(signal, cancel) : undefined;
    if (!this.#question) {
      const deliver = (/** @type {string} */ line) => {
        forgetSignal?.();
        answer(line);
      };
      this.#question = { answer: deliver, oldPrompt: this.#prompt };
      this.#prompt = query;
    }
    this.prompt();
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  getPrompt() {
    return this.#prompt;
  }

  prompt() {
    if (this.paused) this.resume();
    checkType(this.#prompt, 'string', 'stringToWrite');
    this.output?.write(this.#prompt);
  }

  /** @param {unknown} [data] Taken as if it had come from the input. */
  write(data) {
    this.#checkOpen();
    if (this.paused) this.resume();
    if (data !== undefined) this.#take(data);
  }

  /** @param {'pause' | 'resume'} change */
  #switchTo(change) {
    this.#checkOpen();
    if (Boolean(this.paused) === (change === 'pause')) return undefined;
    this.input[change]();
    this.paused = change === 'pause';
    this.emit(change);
    return this;
  }

  pause() {
    return this.#switchTo('pause');
  }

  resume() {
    return this.#switchTo('resume');
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    if (rules.readlineIteratesStream) return (this.#lines ??= this.#streamOfLines())[Symbol.asyncIterator]();
    const { firstArgument } = require('./events/symbols.js');
    const options = { close: ['close'], highWaterMark: ITERATOR_BACKLOG, [firstArgument]: true };
    return (this.#lines ??= require('./events/waiting.js').on(this, 'line', options));
  }

  #streamOfLines() {
    const links = new Subscriptions();
    const stream = new (require('./streams/readable.js').Readable)({ objectMode: true, read: () => this.resume() });
    stream._destroy = (/** @type {unknown} */ error, /** @type {Function} */ done) => {
      links.clear();
      this.close();
      done(error);
    };
    this.on('error', (/** @type {unknown} */ error) => stream.destroy(error));
    links.add(this, 'line', (line) => stream.push(line) || this.pause());
    links.add(this, 'close', () => stream.push(null));
    return stream;
  }
}

refuseCalls(LineReader.prototype, 'readline.Interface', ['clearLine', 'getCursorPos']);
refuseReads(LineReader.prototype, 'readline.Interface', ['columns', 'escapeCodeTimeout', 'history']);

/** @type {(reader: LineReader, query: string, options?: { signal?: unknown }) => Promise<string>} */
const askPromised = (reader, query, options) =>
  new Promise((resolve, reject) => LineReader.ask(reader, query, options?.signal, resolve, reject));

module.exports = { LineReader, askPromised };
