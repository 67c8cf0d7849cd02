// `EventEmitterAsyncResource`: an emitter whose listeners run with the stores of where it was made.
'use strict';

const { checkType } = require('../../web/errors.js');
const { AsyncResource } = require('./resource.js');

class EventEmitterReferencingAsyncResource extends AsyncResource {
  #emitter;

  /**
   * @param {object} emitter
   * @param {string} name
   * @param {object} [options]
   */
  constructor(emitter, name, options) {
    super(name, options);
    this.#emitter = emitter;
  }

  get eventEmitter() {
    return this.#emitter;
  }
}

/** @param {any} EventEmitter */
const extendEmitter = (EventEmitter) =>
  class EventEmitterAsyncResource extends EventEmitter {
    #resource;

    /** @param {any} [given] A name, or options. */
    constructor(given = undefined) {
      const options = typeof given === 'string' ? { name: given } : given;
      if (new.target === EventEmitterAsyncResource) checkType(options?.name, 'string', 'options.name');
      super(options);
      this.#resource = new EventEmitterReferencingAsyncResource(this, options?.name || new.target.name, options);
    }

    /** @type {(event: string | symbol, ...args: unknown[]) => boolean} */
    emit(event, ...args) {
      return this.#resource.runInAsyncScope(super.emit, this, event, ...args);
    }

    emitDestroy() {
      this.#resource.emitDestroy();
    }

    get asyncId() {
      return this.#resource.asyncId();
    }

    get triggerAsyncId() {
      return this.#resource.triggerAsyncId();
    }

    get asyncResource() {
      return this.#resource;
    }
  };

module.exports = { extendEmitter };
