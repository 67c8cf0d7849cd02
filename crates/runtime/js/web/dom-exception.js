// DOMException.
'use strict';

const { Slots, expose } = require('./interface.js');

/** The legacy codes from 1, each as its constant and the name of its error. Three have no error. */
const LEGACY = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest WRONG_DOCUMENT:WrongDocument
  INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound
  NOT_SUPPORTED:NotSupported INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION
  TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch
  QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`
  .split(/\s+/)
  .map((pair) => pair.split(':'));

/** @type {InstanceType<typeof Slots<{ message: string, name: string }>>} */
const slots = new Slots('DOMException');

class DOMException extends Error {
  /**
   * @param {unknown} [message]
   * @param {any} [options] The name, or an object with `name` and `cause`.
   */
  constructor(message = '', options = 'Error') {
    super();
    const detailed = typeof options === 'object' && options !== null;
    slots.set(this, { message: `${message}`, name: `${detailed ? options.name : options}` });
    const hidden = { writable: true, configurable: true };
    if (detailed && 'cause' in options) Object.defineProperty(this, 'cause', { ...hidden, value: options.cause });
  }

  // The engine reads these two while `super()` makes the stack, before the slots are set.
  get name() {
    return slots.get(this)?.name ?? 'Error';
  }

  get message() {
    return slots.get(this)?.message ?? '';
  }

  get code() {
    const { name } = slots.of(this);
    return LEGACY.findIndex(([, error]) => `${error}Error` === name) + 1;
  }
}

expose(DOMException);
LEGACY.forEach(([constant], index) => {
  for (const owner of [DOMException, DOMException.prototype]) {
    Object.defineProperty(owner, `${constant}_ERR`, { value: index + 1, enumerable: true });
  }
});

module.exports = { DOMException };
