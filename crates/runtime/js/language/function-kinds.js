// Library functions that pass for async functions. A real one would add microtasks to the promise that it returns.
'use strict';

const { classOf } = binding('values');

/** @typedef {'AsyncFunction' | 'GeneratorFunction' | 'AsyncGeneratorFunction'} FunctionKind */

const PROTOTYPES = {
  AsyncFunction: Object.getPrototypeOf(async () => {}),
  GeneratorFunction: Object.getPrototypeOf(function* () {}),
  AsyncGeneratorFunction: Object.getPrototypeOf(async function* () {}),
};

/** @type {WeakMap<object, FunctionKind>} */
const declaredKinds = new WeakMap();

/** @type {(run: Function, kind: FunctionKind) => void} */
function declareKind(run, kind) {
  declaredKinds.set(run, kind);
  Object.setPrototypeOf(run, PROTOTYPES[kind]);
}

/**
 * The engine's class of a value, or the kind that was declared for it.
 * @type {(value: unknown) => string}
 */
const kindOf = (value) => declaredKinds.get(/** @type {object} */ (value)) ?? classOf(value);

module.exports = { declareKind, kindOf };
