// Lets `for await` stand in for `yield*`, by passing on what the outer generator is sent or has thrown into it.
'use strict';

/** @param {any} iterable */
function delegateTo(iterable) {
  const protocol = iterable?.[Symbol.asyncIterator] ? Symbol.asyncIterator : Symbol.iterator;
  if (typeof iterable?.[protocol] !== 'function') return iterable;
  const inner = iterable[protocol]();
  let advance = () => inner.next(undefined);

  /** @param {unknown} error */
  function throwInto(error) {
    if (inner.throw) return inner.throw(error);
    if (protocol === Symbol.iterator) throw error;
    inner.return?.();
    throw new TypeError("The iterator does not provide a 'throw' method.");
  }

  return {
    send: (/** @type {unknown} */ value) => (advance = () => inner.next(value)),
    raise: (/** @type {unknown} */ error) => (advance = () => throwInto(error)),
    [protocol]: () => ({ next: () => advance(), return: inner.return && (() => inner.return(undefined)) }),
  };
}

module.exports = { delegateTo };
