// Compiles and runs a page's scripts and its elements' handlers.
'use strict';

const { announce, report } = require('./dispatch.js');

const host = binding('host');
const page = binding('page');
const source = binding('source');

const [fileName] = host.fileNames();
const fileText = host.fileText(fileName) ?? '';
const { then } = Promise.prototype;
/** A script shares the global scope with this library, which needs these. */
const SHADOWED_BUILT_IN =
  /^ {0,4}(?:var|let|const|class|function) +(Array|Boolean|Error|JSON|Math|Number|Object|Proxy|Reflect|String|Symbol|WeakMap)\b/m;

/** @typedef {{ text: string, offset?: number }} Code `offset` is where it stands in the page, if it is there as it is. */
/** @typedef {Instrumented & { id: string }} Unit */

/** @param {number} offset Spaces for all that comes before it, so that lines and columns stay those of the page. */
const blankUpTo = (offset) => fileText.slice(0, offset).replace(/[^\r\n]/g, ' ');

/**
 * Finds a stretch of the page, whose line ends the parser may have changed.
 * @type {(text: string, near: number) => Code}
 */
function locate(text, near) {
  for (const spelling of [text, text.replaceAll('\n', '\r\n')]) {
    const offset = fileText.indexOf(spelling, Math.max(near - 1, 0));
    if (offset >= 0) return { text: spelling, offset };
  }
  return { text };
}

/**
 * A page of markup survives a syntax error, and so gets the fault.
 * @type {(text: string, kind: ModuleKind, form: 'script' | 'handler') => Unit | SyntaxFault}
 */
function compile(text, kind, form) {
  const unit = source.instrument(fileName, text, kind, form);
  if ('fault' in unit) {
    const { message, span } = unit.fault;
    if (page.isMarkup) return unit.fault;
    require('./faults.js').print('Uncaught', new SyntaxError(message), span);
    return source.stopAtSyntaxError(unit.fault);
  }
  if (unit.requests.length > 0) {
    source.beginImport(unit.file, unit.requests[0].specifier, unit.requests[0].span);
    host.refuse('import in a page');
  }
  const builtIn = unit.kind === 'module' ? undefined : SHADOWED_BUILT_IN.exec(text)?.[1];
  if (builtIn) host.refuse(`a global of the script's own that is called ${builtIn}`);
  const id = unit.file === 0 ? fileName : `${fileName}#${unit.file + 1}`;
  source.register(id, unit.file, text, unit.kind, unit.code);
  require('../language/watched.js').watchBuiltIns(unit.propertyNames);
  if (unit.assignedGlobals.length > 0) require('../language/polyfills.js').shieldLibraryFrom(unit.assignedGlobals);
  return { ...unit, id };
}

/** @type {(code: Code, kind: ModuleKind) => Unit | SyntaxFault} */
const compileScript = ({ text, offset = 0 }, kind) => compile(blankUpTo(offset) + text, kind, 'script');

/** @param {() => void} run */
function runTopLevel(run) {
  try {
    run();
  } catch (/** @type {any} */ error) {
    page.unwind();
    const name = error instanceof SyntaxError && /^redeclaration of '(.*)'$/.exec(error.message)?.[1];
    if (name) error.message = `Identifier '${name}' has already been declared`;
    report(error);
  }
}

/** @param {Unit} unit */
function runUnit(unit) {
  if (unit.kind === 'module') {
    runTopLevel(
      () => void then.call(source.evaluateModule(unit.id, unit.code)[1], undefined, (error) => report(error)),
    );
  } else {
    runTopLevel(() => source.evaluateScript(unit.id, unit.code, unit.survivesAsBytecode));
  }
}

/**
 * Code that the page does not spell out, such as an escaped URL's, runs with no steps of its own.
 * @type {(code: Code, kind: ModuleKind) => import('./tasks.js').Steps}
 */
function* runScript(code, kind) {
  if (code.offset === undefined) {
    if (kind === 'module') host.refuse('a module in an escaped URL');
    runTopLevel(() => source.evaluateScript('<input>', code.text));
  } else {
    const unit = compileScript(code, kind);
    if ('span' in unit) yield* announce(new SyntaxError(unit.message), unit.span);
    else runUnit(unit);
  }
  yield 'script';
}

/**
 * The function of an attribute such as `onclick`. It finds its event as `window.event`.
 * @type {(name: string, code: Code, document: object, element: object) => Function | null}
 */
function compileHandler(name, { text, offset }, document, element) {
  const blank = blankUpTo(offset ?? 0);
  for (const head of [`function ${name}(){`, 'function on(){']) {
    const at = blank.lastIndexOf(' '.repeat(head.length));
    if (at < 0) continue;
    const declaration = `${blank.slice(0, at)}${head}${blank.slice(at + head.length)}${text}`;
    const unit = compile(`${declaration}${text.includes('//') ? '\n' : ''}}`, 'commonjs', 'handler');
    if (!('span' in unit)) return source.evaluateScript(unit.id, unit.code)(document, element);
    report(new SyntaxError(unit.message), unit.span);
    return null;
  }
  try {
    return source.evaluateScript(
      '<input>',
      `(function(){with(arguments[0])with(arguments[1])return function(event){${text}\n}})`,
    )(document, element);
  } catch (error) {
    report(error);
    return null;
  }
}

module.exports = { compileHandler, compileScript, fileName, fileText, locate, runScript, runUnit };
