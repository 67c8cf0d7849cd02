// `readable.pipe` and `unpipe`: moves chunks to a target, and pauses the source while any target is full.
'use strict';

const { Subscriptions } = require('./base.js');
const { tick } = require('./common.js');
const { lifeOf } = require('./life.js');
const { readSideOf } = require('./state-view.js');

/** @param {any} target */
function isStdio(target) {
  return target.fd !== undefined && target === require('../stdio.js').opened[target.fd];
}

class Pipe {
  #links = new Subscriptions();
  #open = true;
  #hasStalled = false;

  /**
   * @param {any} source
   * @param {any} target
   */
  constructor(source, target) {
    this.source = source;
    this.target = target;
    this.flow = readSideOf(source).flow;
  }

  /** @param {boolean} endsTarget */
  open(endsTarget) {
    const { source, target, flow } = this;
    const links = this.#links;
    const unpipe = () => source.unpipe(target);
    const atEnd = endsTarget ? () => target.end() : unpipe;
    if (readSideOf(source).endEmitted) tick(atEnd);
    else links.add(source, 'end', atEnd, 'once');
    links.add(target, 'unpipe', (from, notice) => {
      // The same pair can be piped twice, and one `unpipe` undoes one of them.
      if (from !== source || notice?.hasUnpiped !== false) return;
      notice.hasUnpiped = true;
      this.#close();
    });
    links.add(source, 'data', (chunk) => this.#forward(chunk));
    const onError = (/** @type {unknown} */ error) => {
      unpipe();
      target.removeListener('error', onError);
      if (target.listenerCount('error') > 0) return;
      if (lifeOf(target)?.errorEmitted === false) lifeOf(target).fail(error);
      else target.emit('error', error);
    };
    links.add(target, 'error', onError, 'prependListener');
    links.add(target, 'close', unpipe, 'once');
    links.add(target, 'finish', unpipe, 'once');

    target.emit('pipe', source);
    if (target.writableNeedDrain !== true) {
      if (!flow.flowing) source.resume();
    } else if (flow.flowing || rules.pipeWaitsForFullTarget) {
      this.#stall();
    }
  }

  /** @param {unknown} chunk */
  #forward(chunk) {
    try {
      if (this.target.write(chunk) === false) this.#stall();
    } catch (error) {
      if (!rules.pipeCatchesWriteErrors) throw error;
      this.target.destroy(error);
    }
  }

  #stall() {
    const { flow, target } = this;
    if (this.#open) {
      if (flow.pipes.length === 1 && flow.pipes[0] === target) {
        flow.fansOut = false;
        flow.fullTargets.clear();
      }
      if (flow.pipes.includes(target)) flow.fullTargets.add(target);
      this.source.pause();
    }
    if (!this.#hasStalled) this.#links.add(target, 'drain', () => this.#release());
    this.#hasStalled = true;
  }

  #release() {
    this.flow.fullTargets.delete(this.target);
    if (this.flow.fullTargets.size === 0 && this.flow.hasDataListener) this.source.resume();
  }

  #close() {
    this.#links.clear();
    this.#open = false;
    const sourceWaits = this.#hasStalled && (this.flow.fansOut || this.flow.fullTargets.size > 0);
    if (sourceWaits && (rules.unpipeAlwaysReleases || this.target._writableState?.needDrain !== false)) this.#release();
  }
}

/** @type {(source: any, target: any, end: boolean) => void} */
function connect(source, target, end) {
  const { flow } = readSideOf(source);
  flow.pipes.push(target);
  if (flow.pipes.length === 2) flow.fansOut = true;
  new Pipe(source, target).open(end && !isStdio(target));
}

/** @type {(source: any, target?: any) => void} */
function disconnect(source, target) {
  const { pipes } = readSideOf(source).flow;
  if (target ? !pipes.includes(target) : pipes.length === 0) return;
  const removed = target ? pipes.splice(pipes.indexOf(target), 1) : pipes.splice(0);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { connect, disconnect };
