// When an ES module runs: as the entry, for `import()` and for `require`.
'use strict';

const lifecycle = require('../lifecycle.js');
const loop = require('../loop.js');
const { units } = require('./units.js');
const { evaluate, graphOf, importsOf, moduleNode, resolve } = require('./graph.js');

const source = binding('source');

/** @typedef {import('./graph.js').Node} Node */

const READ_TRIPS = ['open', 'fstat', 'read', 'close'];
const TRIP_MICROS = 100;
const NativePromise = Promise;
const { then } = Promise.prototype;

/** The hops of Node's loader, which is itself asynchronous code. */
const [HOPS_TO_FIRST_RUN, HOPS_TO_REPEAT, HOPS_AFTER_RUN, HOPS_TO_FAIL, HOPS_TO_ENTRY_ERROR] = rules.importHops;
const [HOPS_FOR_FIRST_LEVEL, HOPS_FOR_NEXT_LEVEL] = rules.importHopsPerLevel;

/**
 * Each module that Node's loader has started on, by its URL, with the callbacks that wait for it to be read.
 * @type {Map<string, (() => void)[] | 'read'>}
 */
const fetched = new Map();

/** @param {Node} node */
const urlOf = (node) => (node.format === 'builtin' ? node.id.replace(/\?.*/s, '') : node.id);

/** @type {(count: number, next: () => void) => void} */
function afterHops(count, next) {
  if (count <= 0) next();
  else then.call(NativePromise.resolve(), () => afterHops(count - 1, next));
}

/** @param {Node} node */
const needsPool = (node) =>
  rules.modulesLoadThroughPool && node.format !== 'builtin' && (node.format !== 'commonjs' || !rules.requiresEsModules);

/** @type {(node: Node, done: () => void) => void} */
function read(node, done) {
  const waiting = fetched.get(urlOf(node));
  if (waiting === 'read' || !needsPool(node)) {
    fetched.set(urlOf(node), 'read');
    return done();
  }
  if (waiting) return void waiting.push(done);
  const callbacks = [done];
  fetched.set(urlOf(node), callbacks);
  const trip = (/** @type {number} */ index) => {
    if (index < READ_TRIPS.length) {
      const count = /** @type {[number, number]} */ ([index + 1, READ_TRIPS.length]);
      return loop.submit(
        { api: 'import', name: READ_TRIPS[index], trip: count, micros: TRIP_MICROS },
        () => {},
        () => trip(index + 1),
      );
    }
    fetched.set(urlOf(node), 'read');
    return callbacks.forEach((callback) => callback());
  };
  return trip(0);
}

/**
 * Reads a graph. A module's imports are known only once it has been read.
 * @type {(root: Node, done: () => void, fail: (error: unknown) => void) => void}
 */
function readGraph(root, done, fail) {
  const seen = new Set();
  let unread = 0;
  const visit = (/** @type {Node} */ node) => {
    if (seen.has(node)) return;
    seen.add(node);
    unread++;
    read(node, () => {
      try {
        importsOf(node).forEach(visit);
      } catch (error) {
        return fail(error);
      }
      return --unread === 0 ? done() : undefined;
    });
  };
  visit(root);
}

/**
 * The hops from `import()` to the first of the graph's code, where no file is read through the pool.
 * @param {Node} root
 */
function hopsToRun(root) {
  if (fetched.has(urlOf(root))) return HOPS_TO_REPEAT;
  const depths = new Map([[root, 0]]);
  for (const [node, depth] of depths) {
    if (fetched.has(urlOf(node))) continue;
    for (const imported of importsOf(node)) if (!depths.has(imported)) depths.set(imported, depth + 1);
  }
  const levels = Math.max(...depths.values());
  return HOPS_TO_FIRST_RUN + (levels && HOPS_FOR_FIRST_LEVEL + (levels - 1) * HOPS_FOR_NEXT_LEVEL);
}

/** @param {any} error */
function explainScopeError(error) {
  const [, name] = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error?.message) ?? [];
  if (name && error instanceof ReferenceError) {
    error.message += ` in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  }
  return error;
}

/**
 * Runs a graph, and calls back one hop after it ends.
 * @type {(root: Node, done: (namespace: object) => void, fail: (error: unknown) => void) => void}
 */
function run(root, done, fail) {
  try {
    const [exports, promise] = evaluate(root, ['export * as namespace']);
    then.call(
      promise,
      () => done(exports.namespace),
      (error) => fail(explainScopeError(error)),
    );
  } catch (error) {
    afterHops(1, () => fail(error));
  }
}

/** @type {ImportHook} */
function importFrom(file, specifier, options) {
  return new NativePromise((fulfil, reject) => {
    const format = /** @type {any} */ (options)?.with?.type ?? null;
    const request = { specifier: `${specifier}`, names: null, format };
    /** @type {(settle: (value: unknown) => void) => (value: unknown) => void} */
    const later = (settle) => (value) => afterHops(HOPS_AFTER_RUN - 2, () => settle(value));
    try {
      const root = resolve(request, units[file].path);
      const hops = needsPool(root) && fetched.get(root.id) !== 'read' ? HOPS_TO_REPEAT : hopsToRun(root);
      const start = () => afterHops(1, () => run(root, later(fulfil), later(reject)));
      afterHops(hops - 1, () => readGraph(root, start, reject));
    } catch (error) {
      afterHops(HOPS_TO_FAIL - 1, () => reject(error));
    }
  });
}

/** @param {import('./units.js').Unit} unit */
function runEntry(unit) {
  const root = moduleNode(unit);
  const end = () => void (lifecycle.state.awaitingEntry = false);
  const fail = (/** @type {unknown} */ error) =>
    afterHops(HOPS_TO_ENTRY_ERROR - 1, () => {
      end();
      require('../context.js').tracking.tracker?.enterTopLevel();
      lifecycle.uncaught(error, true);
    });
  lifecycle.state.awaitingEntry = true;
  readGraph(root, () => afterHops(1, () => run(root, end, fail)), fail);
}

/** @type {(unit: import('./units.js').Unit, from?: string) => unknown} */
function requireModule(unit, from) {
  const { codedError } = require('../../web/errors.js');
  if (!rules.requiresEsModules) {
    const advice =
      `Instead change the require of ${unit.path} to a dynamic import() ` +
      'which is available in all CommonJS modules.';
    throw codedError(Error, 'ERR_REQUIRE_ESM', `require() of ES Module ${unit.path} not supported.\n${advice}`);
  }
  const root = moduleNode(unit);
  const graph = graphOf(root);
  if (graph.some((node) => node.unit?.awaits)) {
    const message =
      'require() cannot be used on an ESM graph with top-level await. Use import() instead. To see where the ' +
      `top-level await comes from, use --experimental-print-required-tla.\n  From ${from} \n  Requiring ${unit.path} `;
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  graph.forEach((node) => fetched.has(urlOf(node)) || fetched.set(urlOf(node), 'read'));
  const [exports, promise] = evaluate(root, ['export * as namespace']);
  then.call(promise, undefined, () => {});
  source.throwIfRejected(promise);

  const { namespace } = exports;
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  return evaluate(root, ['export *', 'export { default }', 'export const __esModule = true;'])[0];
}

module.exports = { importFrom, requireModule, runEntry };
