// How an error prints: its stack, corrected to name its class, and the properties that the stack does not show.
'use strict';

const { label } = require('./names.js');

/** @typedef {InstanceType<typeof import('./printer.js').Printer>} Printer */

const FRAME = '\n    at';

/**
 * Reads a property whose getter may throw.
 * @param {any} error
 * @param {string} key
 */
function peek(error, key) {
  try {
    return error[key];
  } catch {
    return undefined;
  }
}

/** @type {(error: unknown) => string} */
const stackOf = (error) => String(peek(error, 'stack') || Error.prototype.toString.call(error));

/**
 * Puts the class's name at the head of a stack that starts with an inherited name.
 * @param {string} stack
 * @param {Subject} subject
 */
function withClassName(stack, subject) {
  const name = String(peek(subject.value, 'name') ?? 'Error');
  let head = name;
  if (subject.name === null) {
    head = /^[A-Z][\w [\]()-]+(?=:|\n {4}at)|^[\w-]*Error$/.exec(stack)?.[0] ?? '';
  } else if (!name.endsWith('Error') || !stack.startsWith(name) || !':\n'.includes(stack.charAt(name.length))) {
    return stack;
  }
  const title = label(subject, head || 'Error');
  if (!title.includes(name)) return `${title} [${name}]${stack.slice(head.length)}`;
  return head === '' ? `${title}: ${stack}` : title + stack.slice(head.length);
}

/**
 * Folds the first run of four or more frames that the cause's stack has too.
 * @param {Printer} printer
 * @param {string[]} frames
 * @param {unknown} cause
 */
function foldSharedFrames(printer, frames, cause) {
  if (!(cause instanceof Error)) return;
  const stack = stackOf(cause);
  const causeFrames = stack.slice(stack.indexOf(FRAME) + 1).split('\n');
  for (let start = 0; start < frames.length; start++) {
    const match = causeFrames.indexOf(frames[start]);
    let run = 0;
    while (match >= 0 && start + run < frames.length && frames[start + run] === causeFrames[match + run]) run++;
    if (run > 3) {
      const note = `    ... ${run - 2} lines matching cause stack trace ...`;
      frames.splice(start + 1, run - 2, printer.style(note, 'undefined'));
      return;
    }
  }
}

/**
 * Greys out Node's own frames, and the working directory in the others.
 * @param {Printer} printer
 * @param {string} frame
 */
function dimmed({ style }, frame) {
  if (/^ {4}at ([^/(]+ \()?node:.+:\d+:\d+\)?$/.test(frame)) return style(frame, 'undefined');
  const folder = `${binding('host').cwd}/`;
  const at = frame.indexOf(folder);
  if (at < 0) return frame;
  const before = frame.slice(0, at).replace(/\(?(file:\/\/)?$/, '');
  const closes = frame[before.length] === '(' && frame.endsWith(')');
  const rest = frame.slice(at + folder.length, closes ? -1 : undefined);
  const opening = style(frame.slice(before.length, at + folder.length), 'undefined');
  return before + opening + rest + (closes ? style(')', 'undefined') : '');
}

/**
 * @param {Printer} printer
 * @param {Subject} subject
 * @returns {Outline}
 */
function outline(printer, subject) {
  const error = subject.value;
  const written = stackOf(error);
  /** @type {(key: string | symbol) => boolean} */
  const shownInStack = (key) =>
    (key === 'name' || key === 'message' || key === 'stack') && written.includes(peek(error, key));
  const keys = printer.keys(error).filter((key) => printer.options.showHidden || !shownInStack(key));
  /** @type {(key: string) => boolean} */
  const unlisted = (key) =>
    !keys.includes(key) && (rules.printsOwnCauseOnly ? Object.hasOwn(error, key) : key in error);
  if (unlisted('cause')) keys.push('cause');
  if (unlisted('errors') && Array.isArray(peek(error, 'errors'))) keys.push('errors');

  const stack = withClassName(written, subject);
  const message = peek(error, 'message');
  const messageAt = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf(FRAME, messageAt > 0 ? messageAt + message.length : 0);
  if (framesAt < 0) return { keys, lead: printer.indented(`[${stack}]`) };

  let frames = stack.slice(framesAt + 1).split('\n');
  foldSharedFrames(printer, frames, peek(error, 'cause'));
  if (printer.options.colors) frames = frames.map((frame) => dimmed(printer, frame));
  return { keys, lead: printer.indented([stack.slice(0, framesAt), ...frames].join('\n')) };
}

module.exports = { outline };
