// `readable.pipe` and `unpipe`: moves chunks to a target, and pauses the source while any target is full.
'use strict';

const { Subscriptions } = require('./base.js');
const { tick } = require('./common.js');
const { lifeOf } = require('./life.js');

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
    /** @type {InstanceType<typeof import('./read-side.js').ReadSide>} */
    this.side = source._readableState;
  }

  /** @param {boolean} endsTarget */
  open(endsTarget) {
    const { source, target, side } = this;
    const links = this.#links;
    const unpipe = () => source.unpipe(target);
    const atEnd = endsTarget ? () => target.end() : unpipe;
    if (side.endEmitted) tick(atEnd);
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
      if (!side.flowing) source.resume();
    } else if (side.flowing || rules.pipeWaitsForFullTarget) {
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
    const { side, target } = this;
    if (this.#open) {
      if (side.pipes.length === 1 && side.pipes[0] === target) {
        side.fansOut = false;
        side.fullTargets.clear();
      }
      if (side.pipes.includes(target)) side.fullTargets.add(target);
      this.source.pause();
    }
    if (!this.#hasStalled) this.#links.add(target, 'drain', () => this.#release());
    this.#hasStalled = true;
  }

  #release() {
    this.side.fullTargets.delete(this.target);
    if (this.side.fullTargets.size === 0 && this.side.hasDataListener) this.source.resume();
  }

  #close() {
    this.#links.clear();
    this.#open = false;
    const sourceWaits = this.#hasStalled && (this.side.fansOut || this.side.fullTargets.size > 0);
    if (sourceWaits && (rules.unpipeAlwaysReleases || this.target._writableState?.needDrain !== false)) this.#release();
  }
}

/** @type {(source: any, target: any, end: boolean) => void} */
function connect(source, target, end) {
  const side = source._readableState;
  if (side.pipes.push(target) === 2) side.fansOut = true;
  new Pipe(source, target).open(end && !isStdio(target));
}

/** @type {(source: any, target?: any) => void} */
function disconnect(source, target) {
  const { pipes } = source._readableState;
  if (target ? !pipes.includes(target) : pipes.length === 0) return;
  const removed = target ? pipes.splice(pipes.indexOf(target), 1) : pipes.splice(0);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { connect, disconnect };
