// A page's life: its scripts as the parser meets them, the end of loading, and the user's clicks.
'use strict';

const { dispatch } = require('./dispatch.js');
const { trusted } = require('./events.js');
const { progress } = require('./progress.js');
const scripts = require('./scripts.js');
const { advance, keep } = require('./tasks.js');

const { refuse } = binding('host');
const page = binding('page');

/** @typedef {import('./tasks.js').Steps} Steps */

const CLASSIC_TYPES = /^(|(text|application)\/(x-)?(java|ecma)script)$/;
const dom = () => require('./dom/document.js');

/** The modules and the deferred files, which wait for the end of the markup. @type {(() => Steps)[]} */
const deferred = [];

function load() {
  advance(page.isMarkup ? readMarkup() : runLoneScript());
}

/** A script that is not markup stands at the end of an empty body. @returns {Steps} */
function* runLoneScript() {
  const kind = scripts.fileName.endsWith('.mjs') ? 'module' : binding('source').entryKind();
  if (/\.[cm]?ts$/.test(scripts.fileName)) refuse('TypeScript in a page');
  const unit = /** @type {import('./scripts.js').Unit} */ (scripts.compileScript({ text: scripts.fileText }, kind));
  function* runLater() {
    scripts.runUnit(unit);
    yield 'script';
  }
  if (unit.kind === 'module') deferred.push(runLater);
  else scripts.runUnit(unit);
  if (hasEndOfLoading()) yield 'script';
  endMarkup();
}

/** @returns {Steps} */
function* readMarkup() {
  for (const script of dom().parsePage(scripts.fileText)) {
    // Observers hear of what the parser has added before the script runs.
    if (dom().hasUndeliveredChanges()) yield 'script';
    yield* startScript(script);
  }
  endMarkup();
}

/**
 * Runs a script or defers it.
 * @param {import('./dom/tree.js').TreeNode} script
 * @returns {Steps}
 */
function* startScript({ attributes, children: [content], offset = 0 }) {
  const type = attributes.get('type')?.trim().toLowerCase() ?? '';
  const kind = type === 'module' ? 'module' : 'commonjs';
  if (type === 'importmap') refuse('an import map');
  if (kind !== 'module' && (!CLASSIC_TYPES.test(type) || attributes.has('nomodule'))) return;
  const url = attributes.get('src');
  if (attributes.has('async') && (url !== undefined || kind === 'module')) refuse('<script async>');
  const code = url === undefined ? scripts.locate(content?.data ?? '', content?.offset ?? 0) : codeAt(url, offset);
  const run = () => scripts.runScript(code, kind);
  const waits = kind === 'module' || (url !== undefined && attributes.has('defer'));
  if (waits) deferred.push(run);
  else if (url === undefined) yield* run();
  else refuse('a <script src> without defer');
}

/** @type {(url: string, near: number) => import('./scripts.js').Code} */
function codeAt(url, near) {
  const [, isBase64, text] = /^data:[^,]*?(;base64)?,([^#]*)/is.exec(url) ?? refuse(`the external script ${url}`);
  if (isBase64) return { text: require('../web/base64.js').atob([text]) };
  return scripts.locate(text.replace(/(%[\da-f]{2})+/gi, decodeURIComponent), near);
}

/** The task that ends the loading is left out for a page that could not tell. */
const hasEndOfLoading = () => progress.isWatched || deferred.length > 0;

function endMarkup() {
  if (hasEndOfLoading()) keep(page.loading({ role: 'loading', api: 'load', name: 'load' }), finishLoading);
  else queueClick(0);
}

/** @returns {Steps} */
function* finishLoading() {
  const { document } = dom();
  progress.readyState = 'interactive';
  yield* dispatch(document, trusted('readystatechange'));
  for (const run of deferred) yield* run();
  yield* dispatch(document, trusted('DOMContentLoaded', { bubbles: true }));
  progress.readyState = 'complete';
  yield* dispatch(document, trusted('readystatechange'));
  yield* dispatch(globalThis, trusted('load'), document);
  yield* dispatch(globalThis, trusted('pageshow', { bubbles: true, cancelable: true }), document);
  queueClick(0);
}

/** @param {number} index */
function queueClick(index) {
  if (index === page.clicks.length) return;
  keep(page.click({ role: 'click', api: 'click', name: 'click' }), function* () {
    yield* dom().realClick(page.clicks[index]);
    queueClick(index + 1);
  });
}

module.exports = { load };
