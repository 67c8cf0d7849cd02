// The forms of `child_process` that run a child to its end and give all its output.
'use strict';

const { codedError } = require('../../web/errors.js');
const { Buffer } = require('../builtins/buffer.js');
const loop = require('../loop.js');
const { launch, signalNumber } = require('./launch.js');
const mail = require('./mail.js');

const host = binding('host');
const threads = binding('threads');

const MAX_BUFFER = 1024 * 1024;

/** @type {(bytes: any, encoding: unknown) => any} */
const decode = (bytes, encoding) => (Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes);

/**
 * Calls back with what a child has printed, once it has closed.
 * @type {(child: any, command: string, options: any, callback: Function | undefined) => void}
 */
function collectOutput(child, command, { encoding = 'utf8', maxBuffer = MAX_BUFFER }, callback) {
  /** @type {any} */
  let failure;
  const outputs = ['stdout', 'stderr'].map((name) => {
    let bytes = Buffer.alloc(0);
    if (Buffer.isEncoding(encoding)) child[name].setEncoding(encoding);
    child[name].on('data', (/** @type {any} */ chunk) => {
      bytes = Buffer.concat([bytes, typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk]);
      if (bytes.length <= maxBuffer) return;
      bytes = bytes.subarray(0, maxBuffer);
      failure ??= codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      child.kill();
    });
    return () => decode(bytes, encoding);
  });

  let isDone = false;
  /** @type {(code?: number | null, signal?: string | null) => void} */
  const finish = (code, signal) => {
    if (isDone) return;
    isDone = true;
    const [stdout, stderr] = outputs.map((output) => output());
    if (!failure && code === 0) return callback?.(null, stdout, stderr);
    failure ??= Object.assign(new Error(`Command failed: ${command}\n${stderr}`), {
      code,
      killed: child.killed,
      signal,
    });
    callback?.(Object.assign(failure, { cmd: command }), stdout, stderr);
  };
  child.on('close', finish);
  child.on('error', (/** @type {unknown} */ error) => {
    failure = error;
    finish();
  });
}

/**
 * Blocks this thread until a child has ended.
 * @type {(api: string, command: string, args: string[], options: any) => any}
 */
function runBlocking(api, command, args, options) {
  const { input, timeout, killSignal, encoding, maxBuffer = MAX_BUFFER } = options;
  const child = launch(api, command, args, options);
  const { stdin, stdout, stderr } = child.lines;
  if (stdin && input?.length > 0) mail.send(stdin[1], Buffer.from(input).toString('base64'), api);
  if (stdin) mail.hangUp(stdin, api);

  /** @param {number} micros */
  const waitForEnd = (micros) => {
    loop.block(api, threads.sleep(child.exitMailbox, micros, api));
    return threads.collect(child.exitMailbox)[0]?.[1];
  };
  let lastWord = waitForEnd(timeout > 0 ? timeout * 1000 : Infinity);
  const hasTimedOut = lastWord === undefined;
  if (hasTimedOut) child.signal(signalNumber(killSignal));
  lastWord ??= waitForEnd(Infinity);

  const [status, signal] = child.statusOf(lastWord);
  const output = [stdout, stderr].map((line) => {
    if (!line) return null;
    const bytes = Buffer.from(
      threads
        .collect(line[0])
        .map(([, text]) => text)
        .join(''),
    );
    if (bytes.length > maxBuffer) host.refuse(`${api} with more output than maxBuffer`);
    return decode(bytes, encoding);
  });
  const syscall = `spawnSync ${command}`;
  const fields = { errno: -110, code: 'ETIMEDOUT', syscall, path: command, spawnargs: args };
  return {
    ...(hasTimedOut && { error: Object.assign(new Error(`${syscall} ETIMEDOUT`), fields) }),
    status,
    signal,
    output: [null, ...output],
    pid: child.pid,
    stdout: output[0],
    stderr: output[1],
  };
}

/** Gives a blocking child's stdout, or throws if it has failed. @type {(result: any, command: string, options: any) => any} */
function outputOrThrow(result, command, options) {
  if (options.stdio === undefined && result.stderr.length > 0) require('../stdio.js').write(2, `${result.stderr}`);
  if (!result.error && result.status === 0) return result.stdout;
  const message = `Command failed: ${command}${result.stderr?.length > 0 ? `\n${result.stderr}` : ''}`;
  throw Object.assign(result.error ?? new Error(message), result);
}

module.exports = { collectOutput, outputOrThrow, runBlocking };
