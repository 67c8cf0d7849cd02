// `Stream`, the emitter that all streams extend, with the `pipe` of streams that keep no buffer.
'use strict';

const EventEmitter = require('../builtins/events.js');
const { inherit } = require('./common.js');

/** Listeners that are added one by one and removed together. */
class Subscriptions {
  /** @type {[emitter: any, event: string, listener: Function][]} */
  #added = [];

  /** @type {(emitter: any, event: string, listener: (...args: any[]) => void, method?: string) => void} */
  add(emitter, event, listener, method = 'on') {
    this.#added.push([emitter, event, listener]);
    (emitter[method] ?? emitter.on).call(emitter, event, listener);
  }

  clear() {
    for (const [emitter, event, listener] of this.#added.splice(0)) emitter.removeListener(event, listener);
  }
}

/**
 * @this {any}
 * @param {unknown} [options]
 */
function Stream(options) {
  Reflect.apply(EventEmitter, this, [options]);
}

inherit(Stream, EventEmitter, {
  /** A stream's usual events have their places from the start, and so come first. */
  eventNames() {
    const names = EventEmitter.prototype.eventNames.call(this);
    if (!rules.streamsReserveEventNames || !(this._readableState || this._writableState)) return names;
    const reserved = ['close', 'error'];
    if (this._writableState) reserved.push('prefinish', 'finish', 'drain');
    if (this._readableState) reserved.push('data', 'end', 'readable');
    return [...new Set([...reserved.filter((name) => names.includes(name)), ...names])];
  },
  /** @type {(target: any, options?: { end?: boolean }) => any} */
  pipe(target, options) {
    const links = new Subscriptions();
    links.add(this, 'data', (chunk) => target.writable && target.write(chunk) === false && this.pause?.());
    links.add(target, 'drain', () => this.readable && this.resume?.());
    if (!target._isStdio && options?.end !== false) {
      links.add(this, 'end', () => target.end());
      links.add(this, 'close', () => target.destroy?.());
    }
    for (const end of [this, target]) {
      const onError = (/** @type {unknown} */ error) => {
        links.clear();
        if (EventEmitter.prototype.listenerCount.call(end, 'error') === 0) end.emit('error', error);
      };
      links.add(end, 'error', onError, 'prependListener');
      links.add(end, 'close', () => links.clear());
    }
    links.add(this, 'end', () => links.clear());
    target.emit('pipe', this);
    return target;
  },
});

module.exports = { Stream: /** @type {any} */ (Stream), Subscriptions };
