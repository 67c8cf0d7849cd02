// Runs one `fs` operation in its sync, callback or promise form.
//
// An operation is a generator, its plan. What comes before its first `yield` checks the arguments. It then yields
// steps, and is resumed with each step's result or error. The sync form does the steps on the spot; the other two
// send each job through the thread pool.
'use strict';

const { AbortError } = require('../../web/errors.js');
const loop = require('../loop.js');
const { keepPrivate } = require('./kernel.js');

const uses = binding('host').watchesFiles ? require('./uses.js') : undefined;

const JOB_MICROS = 20;
const BYTES_PER_MICRO = 1000;

/**
 * @typedef {object} Job A system call.
 * @property {string} name
 * @property {() => unknown} work
 * @property {number} [bytes] How much it moves.
 * @property {string} [input] A path that it expects to find, which the site may serve.
 */
/** @typedef {Job | 'tick' | Plan[] | { awaits: unknown }} Step An array of plans runs them side by side. */
/** @typedef {Generator<Step, any, any>} Plan */
/** @typedef {(this: Call, ...args: any[]) => Plan} Operation */
/** @typedef {(error: any, result?: any) => void} Done */

/** @type {(name: string, work: () => unknown, details?: { bytes?: number, input?: string }) => Job} */
const job = (name, work, details) => ({ name, work, ...details });

/** @param {Job} step */
const durationOf = (step) => JOB_MICROS + Math.floor((step.bytes ?? 0) / BYTES_PER_MICRO);

/** @param {Job} step */
const sampleFor = ({ input }) => (input?.includes('samples/') ? require('./samples.js').wanted(input) : undefined);

class Call {
  /** How many trips the plan expects to make. */
  trips = 1;
  /**
   * In the promise form, the microtasks from the last step to the user's `then`, if not those of a single job.
   * @type {number | undefined}
   */
  hops;
  /** More microtasks, for the async functions that Node wraps around the steps. */
  extraHops = 0;
  /**
   * What the callback is given after the result.
   * @type {unknown[]}
   */
  moreResults = [];
  /**
   * The FileHandle whose method this is.
   * @type {any}
   */
  handle;
  /** Whether the plan uses nothing that the program can change meanwhile, such as a signal, a buffer or a descriptor. */
  isPrivate = false;
  /** Whether the promise form has its result, and is taking its hops. */
  #isSettling = false;
  #made = 0;
  #micros = 0;
  #watched;

  /**
   * @param {'sync' | 'callback' | 'promise'} form
   * @param {string} api
   * @param {unknown} [callback]
   * @param {unknown[]} [args] The program's arguments, among which are the paths that it works on.
   */
  constructor(form, api, callback, args = []) {
    this.#watched = uses?.watch(api, args);
    this.form = form;
    this.api = api;
    this.callback = callback;
  }

  /** @param {Plan} plan */
  block(plan) {
    try {
      return this.#runNow(plan);
    } catch (error) {
      throw rules.fsChecksNatively ? error : putSyscallFirst(error);
    } finally {
      if (this.#micros > 0) loop.block(this.api, this.#micros);
    }
  }

  /** @param {Plan} plan */
  #runNow(plan) {
    for (let next = plan.next(); ;) {
      if (next.done) return next.value;
      let result;
      try {
        result = this.#stepNow(next.value);
      } catch (error) {
        next = plan.throw(error);
        continue;
      }
      next = plan.next(result);
    }
  }

  /** @type {(step: Step) => unknown} */
  #stepNow(step) {
    if (Array.isArray(step)) return step.map((plan) => this.#runNow(plan));
    if (step === 'tick' || 'awaits' in step) return undefined;
    if (this.#micros === 0) loop.catchUp();
    if (sampleFor(step))
      binding('host').refuse(`${this.api} of a file under samples/, which only async calls can fetch`);
    this.#micros += durationOf(step);
    return this.#work(step);
  }

  /** @param {Job} step */
  #work(step) {
    return this.#watched ? this.#watched(step) : step.work();
  }

  /**
   * Throws for a bad argument, and otherwise reports to `done`.
   * @type {(plan: Plan, done: Done) => void}
   */
  start(plan, done) {
    let first;
    try {
      first = plan.next();
    } catch (error) {
      if (error instanceof AbortError) return done(error);
      throw error;
    }
    this.#proceed(plan, first, done);
  }

  /** @type {(plan: Plan, next: IteratorResult<Step>, done: Done) => void} */
  #proceed(plan, next, done) {
    if (next.done) return done(null, next.value);
    this.#step(next.value, (error, result) => {
      let following;
      try {
        following = error ? plan.throw(error) : plan.next(result);
      } catch (thrown) {
        return done(thrown);
      }
      this.#proceed(plan, following, done);
    });
  }

  /** @type {(step: Step, done: Done) => void} */
  #step(step, done) {
    if (step === 'tick') return void loop.tick(this.api, () => done(null), this.callback);
    if (Array.isArray(step)) return this.#together(step, done);
    if ('awaits' in step) return void Promise.resolve(step.awaits).then((value) => done(null, value), done);
    const sample = sampleFor(step);
    if (sample)
      require('./samples.js').fetch(sample, this, step, (error) => (error ? done(error) : this.#submit(step, done)));
    else this.#submit(step, done);
  }

  /** @type {(step: Job, done: Done) => void} */
  #submit(step, done) {
    const { api, callback } = this;
    /** @type {[number, number]} */
    const trip = [++this.#made, Math.max(this.#made, this.trips)];
    loop.firstUse('fs', 300);
    const work = () => this.#work(step);
    loop.submit({ api, callback, name: step.name, trip, micros: durationOf(step) }, work, (error, result) => {
      if (error) this.#restack(error, step.name);
      done(error, result);
      if (this.isPrivate && (this.#made > trip[0] || this.#isSettling)) keepPrivate();
    });
  }

  /**
   * An error from the pool has no JavaScript frames, except where a promise call adds its own.
   * @type {(error: Error, name: string) => void}
   */
  #restack(error, name) {
    const hasFrame = this.form === 'promise' && rules.fsPromisesRestackErrors && this.hops === undefined;
    const value = `${error}${hasFrame ? `\n    at async ${name} (node:internal/fs/promises)` : ''}`;
    Object.defineProperty(error, 'stack', { value, writable: true, configurable: true });
  }

  /** @type {(plans: Plan[], done: Done) => void} */
  #together(plans, done) {
    /** @type {unknown[]} */
    const results = [];
    let waiting = plans.length;
    if (waiting === 0) done(null, results);
    plans.forEach((plan, index) =>
      this.start(plan, (error, result) => {
        if (waiting === 0) return;
        results[index] = result;
        waiting = error ? 0 : waiting - 1;
        if (waiting === 0) done(error, results);
      }),
    );
  }

  /**
   * @param {Plan} plan
   * @param {() => void} [release] Runs just before the promise settles.
   * @returns {Promise<any>}
   */
  promise(plan, release) {
    /** @type {Promise<any> | undefined} It stays undefined for a call that settles at once. */
    let pending;
    let hasSettled = false;
    const promise = new Promise((resolve, reject) => {
      /** @type {Done} */
      const settle = async (error, result) => {
        this.#isSettling = true;
        for (let hops = (this.hops ?? this.#usualHops(Boolean(error))) + this.extraHops; hops > 1; hops--) await null;
        this.#isSettling = false;
        hasSettled = true;
        if (pending) loop.noteSettling(pending, !error);
        release?.();
        if (error) reject(error);
        else resolve(result);
      };
      try {
        this.start(plan, settle);
      } catch (error) {
        settle(error);
      }
    });
    if (this.isPrivate && !hasSettled) loop.expectSettling((pending = promise));
    return promise;
  }

  /** @param {boolean} failed */
  #usualHops(failed) {
    if (this.#made === 0) return 1;
    if (!rules.fsPromisesRestackErrors) return 2;
    return failed ? 5 : 3;
  }
}

/**
 * Old versions build the error of a sync call with its properties in another order, which shows when it is printed.
 * @param {any} error
 */
function putSyscallFirst(error) {
  if (!(error.errno < 0)) return error;
  for (const key of ['code', 'path', 'dest'].filter((each) => each in error)) {
    const value = error[key];
    delete error[key];
    error[key] = value;
  }
  return error;
}

module.exports = { Call, job };
