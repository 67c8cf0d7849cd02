// Finds the modules of an ES module graph, and has the engine link and run them.
'use strict';

const files = require('./files.js');
const { folderOf, pathOf, urlOf } = require('./units.js');

const { libraryPrefix } = binding('host');
const source = binding('source');

const builtIn = () => require('./built-in.js');
/** @type {typeof import('../../web/errors.js').codedError} */
const codedError = (...parts) => require('../../web/errors.js').codedError(...parts);

/**
 * One module. Anything but an ES module is stood in for by one that exports properties of `value()`.
 * @typedef {object} Node
 * @property {string} id
 * @property {'module' | 'commonjs' | 'json' | 'builtin'} format
 * @property {string} code
 * @property {import('./units.js').Unit} [unit] For an ES module.
 * @property {() => unknown} [value]
 * @property {Node[]} [imports] One for each of the unit's requests, once they are resolved.
 */

/** @type {Map<string, Node>} */
const nodes = new Map();
/**
 * The graphs whose code is on the stack.
 * @type {Node[][]}
 */
const running = [];
let evaluations = 0;

/** @type {(id: string, format: Node['format'], names: string[], value: () => unknown) => Node} */
function standIn(id, format, names, value) {
  const whole = format === 'commonjs' && rules.exportsModuleExports ? ['default', 'module.exports'] : ['default'];
  const own = [...new Set(names)].filter((name) => !whole.includes(name)).map((name) => JSON.stringify(name));
  const lines = [
    'const value = import.meta.value();',
    ...whole.map((name) => `export { value as "${name}" };`),
    ...own.map((name, index) => `const v${index} = value?.[${name}]; export { v${index} as ${name} };`),
  ];
  return { id, format, code: lines.join('\n'), value };
}

/** @type {(id: string, make: () => Node) => Node} */
function cached(id, make) {
  const node = nodes.get(id) ?? make();
  nodes.set(id, node);
  return node;
}

/**
 * A request for a few names gets a stand-in of its own, since reading the others may load more of the library.
 * @type {(specifier: string, from: string, wanted?: string[]) => Node}
 */
function builtinNode(specifier, from, wanted) {
  const exports = builtIn().loadBuiltin(specifier, 'import', from);
  const id = `node:${builtIn().bare(specifier)}${wanted ? `?${wanted}` : ''}`;
  const names = () => wanted?.filter((name) => Object.hasOwn(exports, name)) ?? Object.keys(exports);
  return cached(id, () => standIn(id, 'builtin', names(), () => exports));
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function commonJsNames(path, text = files.readText(path) ?? '', seen = new Set()) {
  if (seen.has(path)) return [];
  seen.add(path);
  const { names, reexports } = source.commonJsExports(text);
  const { Module, resolve } = require('./commonjs.js');
  const canFollow = (/** @type {string} */ it) =>
    it[0] === '.' || ((binding('host').hasProject || path.includes('/node_modules/')) && !builtIn().namesBuiltin(it));
  const passedOn = reexports.filter(canFollow).map((it) => resolve(it, new Module(path)));
  return [...names, ...passedOn.flatMap((other) => commonJsNames(other, undefined, seen))];
}

/** @type {(unit: import('./units.js').Unit, id?: string) => Node} */
const moduleNode = (unit, id = unit.id) =>
  cached(id, () => {
    source.register(id, unit.file, unit.text, unit.kind, unit.code);
    return { id, format: 'module', code: unit.code, unit };
  });

/** @type {(id: string, from: string) => Node} */
function fileNode(id, from) {
  const path = pathOf(id);
  const text = files.readText(path);
  if (text === undefined && require('../disk.js').isDirectory(path)) {
    const message = `Directory import '${path}' is not supported resolving ES modules imported from ${from}`;
    throw Object.assign(codedError(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', message), { url: id });
  }
  if (text === undefined) {
    files.noteMissing([path]);
    const message = `Cannot find module '${path}' imported from ${from}`;
    throw Object.assign(codedError(Error, 'ERR_MODULE_NOT_FOUND', message), { url: id });
  }
  const extension = /\.[^./]*$/.exec(path)?.[0] ?? '.js';
  const required = () => require('./commonjs.js').load(path);
  if (extension === '.json') return standIn(id, 'json', [], required);
  const kind = files.kindOf(path);
  if (!(rules.stripsTypes ? /^\.[cm]?[jt]s$/ : /^\.[cm]?js$/).test(extension)) throw files.unknownExtension(path);
  const unit = files.compile(path, text, kind);
  return unit.kind === 'module'
    ? moduleNode(unit, id)
    : standIn(id, 'commonjs', commonJsNames(path, unit.text), required);
}

/** @type {(specifier: string, from: string) => string} */
function packageUrl(specifier, from) {
  const found = require('../project/packages.js').findPackage(specifier, from, 'import');
  if (found !== undefined) return found[0] === '/' ? urlOf(found) : found;
  const [name] = /^(?:@[^/]*\/)?[^/]*/.exec(specifier) ?? [];
  throw codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find package '${name}' imported from ${from}`);
}

/** @type {(specifier: string, from: string) => string} */
function urlFor(specifier, from) {
  if (builtIn().namesBuiltin(specifier)) return `node:${builtIn().bare(specifier)}`;
  const [, location, suffix] = /^((?:file:\/\/\/|\/|\.\.?(?:\/|$))[^?#]*)(.*)/s.exec(specifier) ?? [];
  if (location === undefined) return packageUrl(specifier, from);
  const given = decodeURIComponent(location.replace(/^file:\/\//, ''));
  const path = require('../builtins/path.js').resolve(folderOf(from), given);
  if (location.endsWith('/') && path !== '/') return `${urlOf(path)}/${suffix}`;
  const real = require('../disk.js').realPathOfFile(path);
  if (real === undefined) require('../disk.js').checkIsMissing(given[0] === '/' ? given : `${folderOf(from)}/${given}`);
  return urlOf(real ?? path) + suffix;
}

/**
 * @param {ModuleRequest} request
 * @param {string} from The path of the file that asks.
 */
function resolve({ specifier, names, format }, from) {
  const id = urlFor(specifier, from);
  const wanted = names?.map(([name]) => name);
  if (id.startsWith('node:')) return builtinNode(builtIn().namesBuiltin(specifier) ? specifier : id, from, wanted);
  const node = cached(id, () => fileNode(id, from));
  if (node.format === 'json' && !rules.importAttributes) binding('host').refuse('importing JSON on this version');
  if (node.format === 'json' && format !== 'json') {
    const message = `Module "${id}" needs an import attribute of "type: json"`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
  if (node.format !== 'json' && format !== null) binding('host').refuse(`importing code with type '${format}'`);
  return node;
}

/**
 * The engine resolves by specifier alone, so two requests for one built-in share their names.
 * @param {Node} node
 */
function importsOf(node) {
  const { requests = [], path = '', file = 0 } = node.unit ?? {};
  return (node.imports ??= requests.map((request) => {
    const same = requests.filter(({ specifier }) => specifier === request.specifier).map(({ names }) => names);
    source.beginImport(file, request.specifier, request.span);
    try {
      return resolve({ ...request, names: same.includes(null) ? null : same.flatMap((names) => names ?? []) }, path);
    } finally {
      source.endImport();
    }
  }));
}

/**
 * A module and all that it imports, nearest first.
 * @param {Node} root
 */
function graphOf(root) {
  const found = new Set([root]);
  for (const node of found) importsOf(node).forEach((imported) => found.add(imported));
  return [...found];
}

/** @type {(name: string, request: ModuleRequest, exporter: Node) => string} */
function wordMissingExport(name, { specifier, names }, { format }) {
  const subject = `The requested module '${specifier}'`;
  if (format !== 'commonjs') return `${subject} does not provide an export named '${name}'`;
  return (
    `Named export '${name}' not found. ${subject} is a CommonJS module, which may not support all module.exports as ` +
    'named exports.\nCommonJS modules can always be imported via the default export, for example using:\n\n' +
    `import pkg from '${specifier}';\nconst { ${names?.map(([wanted]) => wanted).join(', ')} } = pkg;\n`
  );
}

/** @type {(error: Error, graph: Node[]) => Error | undefined} */
function explainMissingExport(error, graph) {
  const [, name] = /^Could not find export '(.*)' in module/.exec(error.message) ?? [];
  for (const { id, unit, imports = [] } of graph) {
    const requests = unit?.requests ?? [];
    for (const [index, { names }] of requests.entries()) {
      const span = names?.find(([wanted]) => wanted === name)?.[1];
      if (!span || !error.message.includes(` in module '${imports[index].id.slice(0, 60)}`)) continue;
      const explained = new SyntaxError(wordMissingExport(name, requests[index], imports[index]));
      require('../crash.js').spots.set(explained, { id, text: unit?.text ?? '', span });
      return explained;
    }
  }
  return undefined;
}

/**
 * Runs a module's graph as far as it goes without waiting, through a module with the given `export` declarations.
 * @param {Node} root
 * @param {string[]} declarations Each lacks its `from` clause, unless it ends in a semicolon.
 */
function evaluate(root, declarations) {
  const graph = graphOf(root);
  const busy = running.flat();
  // The engine cannot link to a module that is part-way through its code.
  if (graph.some((node) => node.format !== 'builtin' && busy.includes(node))) {
    binding('host').refuse('require() of an ES module that shares files with one that is loading');
  }
  const code = declarations.map((it) => (it.endsWith(';') ? it : `${it} from ${JSON.stringify(root.id)};`)).join('');
  running.push(graph);
  try {
    return source.evaluateModule(`${libraryPrefix}evaluation-${++evaluations}`, code);
  } catch (/** @type {any} */ error) {
    throw explainMissingExport(error, graph) ?? files.explainCompileError(error);
  } finally {
    running.pop();
  }
}

/** @param {string} id */
const nodeOf = (id) => /** @type {Node} */ (nodes.get(id));

source.setModuleHooks({
  resolve(base, specifier) {
    if (base.startsWith(libraryPrefix)) return specifier;
    const node = nodes.get(base) ?? binding('host').refuse('import() inside eval');
    return importsOf(node)[node.unit?.requests.findIndex((request) => request.specifier === specifier) ?? 0].id;
  },
  codeOf: (id) => nodeOf(id).code,
  fillMeta(id, meta) {
    const { unit, value } = nodeOf(id);
    if (!unit) return void (meta.value = value);
    /** @type {Record<string, unknown>} */
    const all = {
      dirname: folderOf(unit.path),
      filename: unit.path,
      main: unit.isEntry,
      resolve: (/** @type {unknown} */ specifier) => urlFor(`${specifier}`, unit.path),
      url: id,
    };
    for (const key of rules.importMetaKeys.split(' ')) meta[key] = all[key];
  },
});

module.exports = { evaluate, graphOf, importsOf, moduleNode, resolve };
