// The global object, which `console.log(this)` prints in a sloppy-mode function.
'use strict';

const { plainLabel } = require('./names.js');

const nothing = () => {};
/** @type {Record<string, PropertyDescriptor | undefined>} */
const ACCESSORS = { '?': { get: nothing }, '!': { get: nothing, set: nothing } };

/**
 * Node's own globals come first, in its order and as it holds them, whether or not they have loaded yet.
 * @param {InstanceType<typeof import('./printer.js').Printer>} printer
 * @param {Subject} subject
 * @returns {Outline}
 */
function outline(printer, subject) {
  if (printer.options.showHidden || printer.options.getters) binding('host').refuse('printing the hidden globals');
  const builtIn = [...`${rules.enumerableGlobals}`.matchAll(/(\w+)([?!]?)/g)];
  return {
    keys: printer.keys(globalThis).filter((key) => !builtIn.some(([, name]) => name === key)),
    open: `${plainLabel(subject)} {`,
    items: (depth) =>
      builtIn.map(([, name, mark]) =>
        printer.property(globalThis, name, depth, false, ACCESSORS[mark] ?? { value: subject.value[name] }),
      ),
  };
}

module.exports = { outline };
