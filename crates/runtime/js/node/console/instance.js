// `new Console(...)`: a console on the program's own streams.
'use strict';

const { checkInteger, checkObject, codedError, invalidArgValue } = require('../../web/errors.js');
const { createMethods } = require('../../web/console/methods.js');

const ignore = () => {};

/**
 * @param {any} stream
 * @param {string} text
 */
function writeIgnoringErrors(stream, text) {
  try {
    stream.once('error', ignore);
    stream.write(text, (/** @type {unknown} */ error) => {
      if (error && stream.listenerCount('error') === 0) stream.once('error', ignore);
    });
  } catch {
    // Logging must not be what brings a program down.
  } finally {
    stream.removeListener('error', ignore);
  }
}

/**
 * @param {any} console
 * @param {Record<string, unknown>} prototype That of `Console`.
 * @param {any[]} args An options object, or `stdout, stderr, ignoreErrors`.
 */
function setUp(console, prototype, [first, second, third]) {
  const given =
    !first || typeof first.write === 'function' ? { stdout: first, stderr: second, ignoreErrors: third } : first;
  const {
    stdout,
    stderr = stdout,
    ignoreErrors = true,
    colorMode = 'auto',
    groupIndentation = 2,
    inspectOptions,
  } = given;
  for (const [name, stream] of Object.entries({ stdout, stderr })) {
    if (typeof stream?.write !== 'function') {
      const message = `Console expects a writable stream instance for ${name}`;
      throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
    }
    Object.defineProperty(console, `_${name}`, { value: stream, writable: true, configurable: true });
  }
  if (!['auto', true, false].includes(colorMode)) {
    throw invalidArgValue('colorMode', colorMode, "must be one of: 'auto', true, false");
  }
  checkInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) checkObject(inspectOptions, 'options.inspectOptions');
  if (inspectOptions?.colors !== undefined && given.colorMode !== undefined) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }

  /** @type {(fd: 1 | 2) => any} */
  const streamOf = (fd) => (fd === 1 ? console._stdout : console._stderr);
  const methods = createMethods(console, {
    write: (fd, text) => (ignoreErrors ? writeIgnoringErrors(streamOf(fd), text) : streamOf(fd).write(text)),
    options: (fd) => ({
      colors: colorMode === 'auto' ? Boolean(streamOf(fd).isTTY) : colorMode,
      ...(inspectOptions instanceof Map ? inspectOptions.get(streamOf(fd)) : inspectOptions),
    }),
    indent: '',
    groupWidth: groupIndentation,
  });
  implementations.set(console, methods);

  // A subclass overrides a method and reaches the original through `super`, so the prototype has them too.
  for (const name of Object.keys(methods)) {
    prototype[name] ??= function (/** @type {unknown[]} */ ...args) {
      implementations.get(this)?.[name](...args);
    };
    console[name] = Object.defineProperty(console[name].bind(console), 'name', { value: name });
  }
  return Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
}

/** @type {WeakMap<object, ReturnType<typeof createMethods>>} */
const implementations = new WeakMap();

module.exports = { setUp };
