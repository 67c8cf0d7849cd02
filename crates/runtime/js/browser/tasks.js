// The page's door to the loop core. The core holds ids; the functions behind them live here.
'use strict';

const core = binding('loop');
const page = binding('page');

/**
 * What a task does, as a generator that yields wherever the stack is empty and a microtask checkpoint is due.
 * @template [Result=void]
 * @typedef {Generator<string, Result, void>} Steps Each `yield` names the event, or whatever else is under way.
 */

/** @type {Map<number, () => Steps<unknown> | void>} */
const callbacks = new Map();
/** What the running task shares with its microtasks. `origin` is for `scheduler.yield`. */
const current = { origin: /** @type {object | undefined} */ (undefined) };
/** @type {Set<number>} */
const continuations = new Set();

/**
 * How the trace is to name a callback that leads to one of the user's functions.
 * @type {(api: string, callback: unknown, role?: PageTaskInfo['role']) => PageTaskInfo}
 */
function infoFor(api, callback, role) {
  const isNamed = typeof callback === 'function' && page.isRecording();
  return { api, role, source: isNamed ? Reflect.apply(core.sourceOf, callback, []) : undefined };
}

/** @type {(id: number, run: () => Steps<unknown> | void) => number} */
function keep(id, run) {
  callbacks.set(id, run);
  return id;
}

/** @param {number} id */
function runCallback(id) {
  const run = callbacks.get(id);
  callbacks.delete(id);
  if (!continuations.delete(id)) current.origin = undefined;
  const steps = run?.();
  if (steps) advance(steps);
}

/**
 * Runs up to the next checkpoint, and has the loop come back for the rest.
 * @param {Steps<unknown>} steps
 */
function advance(steps) {
  const { done, value } = steps.next();
  if (done) return;
  continuations.add(keep(page.sameTask({ role: 'sameTask', api: value, name: value }), () => steps));
}

/**
 * Runs all the steps on top of the caller. The stack is then never empty, so no microtask comes between them.
 * @type {<Result>(steps: Steps<Result>) => Result}
 */
function runAtOnce(steps) {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** @type {(info: PageTaskInfo, run: () => Steps<unknown> | void, priority?: Priority, delayMs?: number) => number} */
const queueTask = (info, run, priority = 'normal', delayMs = 0) => keep(page.task(info, priority, delayMs), run);

/** @param {number | undefined} id */
function cancel(id) {
  if (id !== undefined && callbacks.delete(id)) core.cancel(id);
}

/** The page's clock, which Chromium rounds to a tenth of a millisecond. */
const now = () => Math.floor((core.now() - page.start) * 10) / 10;

module.exports = { advance, cancel, current, infoFor, keep, now, queueTask, runAtOnce, runCallback };
