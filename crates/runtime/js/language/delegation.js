// Gives `yield*` in an async generator the hops that it has in V8.
'use strict';

/**
 * Lets `for await` stand in for `yield*`, by passing on what the outer generator is sent or has thrown into it.
 * @param {any} iterable
 */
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

/**
 * Stands for an async generator. When that has closed with no value, the engine's reading of `done` throws `signal`,
 * so that the outer generator can return without the `await` that QuickJS adds.
 * @type {(signal: unknown, inner: any) => unknown}
 */
function closingWith(signal, inner) {
  if (binding('values').classOf(inner) !== 'AsyncGenerator') return inner;

  /** @param {IteratorResult<unknown>} result */
  function signalIfClosed(result) {
    if (!result.done || result.value !== undefined) return;
    Object.defineProperty(result, 'done', {
      get() {
        throw signal;
      },
    });
  }

  const iterator = {
    next: (/** @type {unknown} */ value) => inner.next(value),
    throw: (/** @type {unknown} */ error) => inner.throw(error),
    return(/** @type {unknown} */ value) {
      const closing = inner.return(value);
      closing.then(signalIfClosed, () => {});
      return closing;
    },
  };
  return { [Symbol.asyncIterator]: () => iterator };
}

module.exports = { closingWith, delegateTo };
