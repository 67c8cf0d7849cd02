// The histograms of `perf_hooks`. Like Node's, they keep three significant digits of each value.
'use strict';

const { refuse, refuseMembers } = require('../../language/unmodelled.js');
const { checkInteger, checkObject, checkType, outOfRange } = require('../../web/errors.js');
const { inspectCustom } = require('../../web/interface.js');
const loop = require('../loop.js');
const { setOwnTimeout } = require('../timeouts.js');

/** Values that agree in so many leading bits are counted together. */
const KEPT_BITS = 11;
const NO_MINIMUM = 2 ** 63;

/** How often each range of values was seen. */
class Samples {
  /** By the lowest value of each range. @type {Map<number, number>} */
  #counts = new Map();
  #narrowest;
  count = 0;
  /** @type {number | undefined} */
  #lastTime;
  #holdsTimes = false;

  /** @param {number} lowest The smallest value that is told from zero. */
  constructor(lowest) {
    this.#narrowest = 2 ** Math.floor(Math.log2(lowest));
  }

  /** @param {number} value */
  #widthAt(value) {
    return Math.max(this.#narrowest, 2 ** (value.toString(2).length - KEPT_BITS));
  }

  /** Ascending. */
  get ranges() {
    // The program is looking at times now, so this counts as a read of the clock.
    if (this.#holdsTimes) loop.now();
    const sorted = [...this.#counts].sort(([left], [right]) => left - right);
    return sorted.map(([low, count]) => {
      const width = this.#widthAt(low);
      return { low, middle: low + Math.floor(width / 2), high: low + width - 1, count };
    });
  }

  /** @param {number} value */
  add(value) {
    const low = value - (value % this.#widthAt(value));
    this.#counts.set(low, (this.#counts.get(low) ?? 0) + 1);
    this.count++;
  }

  /** Adds the nanoseconds since the last call, unless this is the first. */
  addInterval() {
    const now = Math.round(loop.peek() * 1e6);
    this.#holdsTimes = true;
    if (this.#lastTime !== undefined) this.add(now - this.#lastTime);
    this.#lastTime = now;
  }

  clear() {
    this.#counts.clear();
    this.count = 0;
    this.#lastTime = undefined;
  }

  /** @param {(value: number) => number} measure */
  average(measure) {
    return this.ranges.reduce((sum, { middle, count }) => sum + measure(middle) * count, 0) / this.count;
  }
}

class Histogram {
  #samples;

  /** @param {Samples} samples */
  constructor(samples) {
    this.#samples = samples;
  }

  get count() {
    return this.#samples.count;
  }

  get min() {
    return this.#samples.ranges.at(0)?.low ?? NO_MINIMUM;
  }

  get max() {
    return this.#samples.ranges.at(-1)?.high ?? 0;
  }

  get mean() {
    return this.#samples.average((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#samples.average((value) => (value - mean) ** 2));
  }

  get exceeds() {
    return 0;
  }

  /** @param {number} percent */
  percentile(percent) {
    checkType(percent, 'number', 'percentile');
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    let wanted = Math.max(Math.round((percent / 100) * this.count), 1);
    return this.#samples.ranges.find(({ count }) => (wanted -= count) <= 0)?.high ?? 0;
  }

  /** @param {number} percent */
  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  /** The percentiles 0, 50, 75, 87.5 and so on up to the last range, and then 100. */
  get percentiles() {
    const found = new Map();
    let [percent, seen] = [0, 0];
    for (const { low, count } of this.#samples.ranges) {
      seen += count;
      while (percent <= (100 * seen) / this.count) {
        found.set(percent, low);
        percent += (100 - percent) / 2;
        if (seen === this.count) break;
      }
    }
    return found.set(100, this.#samples.ranges.at(-1)?.low ?? 0);
  }

  reset() {
    this.#samples.clear();
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  /** @type {InspectHook} */
  [inspectCustom]() {
    return refuse('printing a histogram');
  }
}
for (const name of /** @type {const} */ (['count', 'min', 'max', 'exceeds'])) {
  Object.defineProperty(Histogram.prototype, `${name}BigInt`, {
    get() {
      return this[name] === NO_MINIMUM ? BigInt(NO_MINIMUM) - 1n : BigInt(this[name]);
    },
  });
}
refuseMembers(Histogram, 'histogram', ['add', 'kurtosis', 'percentilesBigInt', 'skewness']);

class RecordableHistogram extends Histogram {
  #samples;

  constructor(samples = new Samples(1)) {
    super(samples);
    this.#samples = samples;
  }

  /** @param {number | bigint} value */
  record(value) {
    if (typeof value !== 'bigint') checkInteger(value, 'val', 1);
    this.#samples.add(Number(value));
  }

  recordDelta() {
    this.#samples.addInterval();
  }
}

/** Samples the time between the runs of a timer that keeps nothing alive. */
class ELDHistogram extends Histogram {
  #samples;
  #resolution;
  /** @type {{ close(): void } | undefined} */
  #timer;

  /** @param {number} resolution */
  constructor(resolution, samples = new Samples(1000)) {
    super(samples);
    this.#samples = samples;
    this.#resolution = resolution;
  }

  enable() {
    if (this.#timer) return false;
    this.#arm();
    return true;
  }

  disable() {
    const wasEnabled = this.#timer !== undefined;
    this.#timer?.close();
    this.#timer = undefined;
    return wasEnabled;
  }

  [Symbol.dispose]() {
    this.disable();
  }

  #arm() {
    const sample = () => {
      this.#samples.addInterval();
      this.#arm();
    };
    this.#timer = setOwnTimeout('monitorEventLoopDelay', sample, this.#resolution);
  }
}

/** @param {{ resolution?: number }} [options] */
function monitorEventLoopDelay(options = {}) {
  checkObject(options, 'options');
  const { resolution = 10 } = options;
  checkInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(resolution);
}

/** @param {object} [options] */
function createHistogram(options = {}) {
  if (Object.keys(options).length > 0) refuse('createHistogram with options');
  return new RecordableHistogram();
}

module.exports = { createHistogram, monitorEventLoopDelay };
