// Says what each system call does with the paths that it was given, by looking at them before and after.
// It is loaded only for the story of a race.
'use strict';

const { locate, nodeAt } = require('../disk.js');

const log = binding('fileUses');
const { cwd } = binding('host');

const QUOTED_BYTES = 40;
const TAKES_TWO_PATHS = /\.(rename|copyFile|cp|link)(Sync)?$/;
const READING_JOBS = ['read', 'readFile', 'readv'];
const WRITING_JOBS = ['write', 'writeFile', 'writev'];
/** They are steps on the way, and tell the program nothing unless they fail or change the file. */
const SILENT_JOBS = ['open', 'close', 'fstat', 'fsync', 'fdatasync'];

/** @typedef {{ name: string, work: () => unknown }} Job */
/** @typedef {{ number: number, size: number, text?: string }} Look Only a file has a text. */

/** @type {Map<unknown, string>} The path by which each descriptor was opened. */
const opened = new Map();

/** @param {string} path */
function nameOf(path) {
  const place = locate(path, true);
  const whole = typeof place === 'string' ? path : place.path;
  return whole.startsWith(`${cwd}/`) ? whole.slice(cwd.length + 1) : whole;
}

/** @type {(path: string) => Look | undefined} */
function lookAt(path) {
  const node = nodeAt(path);
  if (node?.kind !== 'file') return node && { number: node.number, size: 0 };
  const content = node.content();
  const start = binding('values').decodeUtf8(content.subarray(0, QUOTED_BYTES)).replace(/\n/g, '\\n');
  return { number: node.number, size: content.length, text: `'${start}${content.length > QUOTED_BYTES ? '…' : ''}'` };
}

/** @type {(job: string, before: Look | undefined, after: Look | undefined) => FileEffect | undefined} */
function effectOf(job, before, after) {
  if (!after) return before && 'removed';
  const differs = before?.number !== after.number || before.size !== after.size;
  if (after.text !== undefined && (differs || WRITING_JOBS.includes(job))) return 'written';
  if (differs) return 'made';
  if (after.text !== undefined && READING_JOBS.includes(job)) return 'read';
  return SILENT_JOBS.includes(job) ? undefined : 'seen';
}

/**
 * @param {string} api
 * @param {unknown[]} args
 * @returns {((job: Job) => unknown) | undefined} Does one job of the call, and notes its effect.
 */
function watch(api, args) {
  const given = args.slice(0, TAKES_TWO_PATHS.test(api) ? 2 : 1).map((arg) => opened.get(arg) ?? arg);
  const paths = given.filter((path) => typeof path === 'string');
  const operation = paths.length > 0 ? log.begin() : undefined;
  if (operation === undefined) return undefined;
  return (job) => {
    const before = paths.map(lookAt);
    let result;
    try {
      result = job.work();
    } catch (error) {
      log.note(operation, nameOf(paths[0]), 'failed', String(/** @type {any} */ (error).code));
      throw error;
    }
    if (job.name === 'open') opened.set(result, paths[0]);
    if (job.name === 'close') opened.delete(args[0]);
    paths.forEach((path, index) => {
      const after = lookAt(path);
      const effect = effectOf(job.name, before[index], after);
      const quotesText = effect === 'read' || effect === 'written';
      if (effect) log.note(operation, nameOf(path), effect, quotesText ? String(after?.text) : api);
    });
    return result;
  };
}

module.exports = { watch };
