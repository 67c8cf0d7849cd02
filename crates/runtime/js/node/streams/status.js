// Questions about any stream, including those with no sides of their own, such as an HTTP response.
'use strict';

const { lifeOf } = require('./life.js');
const { readSideOf, writeSideOf } = require('./state-view.js');

/** @typedef {(stream: any) => boolean} Test */
/** @typedef {(stream: any) => boolean | null} Question Null when the stream cannot tell. */

/** Streams that were told to stop and have no `destroyed` to show it. */
const stopped = new WeakSet();

/** @type {(value: any, ...names: string[]) => boolean} */
const hasMethods = (value, ...names) => names.every((name) => typeof value?.[name] === 'function');

/** @type {Test} */
const isWebStream = (value) => hasMethods(value, 'getReader') || hasMethods(value, 'getWriter');

/** @type {Test} A web stream, or a pair of them such as a `TransformStream`. */
const isWebStage = (value) => isWebStream(value) || (isWebStream(value?.readable) && isWebStream(value.writable));

/** @type {(stream: any) => { state: string, disturbed?: boolean } | undefined} */
function webSideOf(stream) {
  if (!isWebStream(stream)) return undefined;
  const { drains, supplies } = require('../../web/streams/slots.js');
  return supplies.get(stream) ?? drains.get(stream) ?? binding('host').refuse('asking `stream` about a fetch body');
}

/** @type {Test} */
function isStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return hasMethods(value, 'on', 'write') || hasMethods(value, 'on', 'pipe');
}

/** @type {Test} */
const hasReadSide = (stream) =>
  hasMethods(stream, 'on', 'pipe') && (!stream._writableState || readSideOf(stream)?.disabled === false);

/** @type {Test} */
const hasWriteSide = (stream) =>
  hasMethods(stream, 'on', 'write') && !(stream._readableState && writeSideOf(stream)?.disabled);

/** @type {Test} */
const isIterable = (value) => Boolean(value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]);

/** @type {Question} */
const isDestroyed = (stream) => (isStream(stream) ? Boolean(stream.destroyed) || stopped.has(stream) : null);

/** @type {Test} */
const endWasEmitted = (stream) => hasReadSide(stream) && !stream.errored && stream._readableState?.endEmitted === true;

/**
 * Everything has been read, though `end` may not have been emitted yet.
 * @type {Test}
 */
function isReadOut(stream) {
  const side = stream._readableState;
  return hasReadSide(stream) && Boolean(side) && !side.errored && (side.endEmitted || (side.ended && !side.length));
}

/**
 * Everything has been written, though `finish` may not have been emitted yet.
 * @type {Test}
 */
function isWrittenOut(stream) {
  const side = stream._writableState;
  if (!hasWriteSide(stream)) return false;
  return stream.writableFinished === true || (Boolean(side) && !side.errored && side.ended && side.length === 0);
}

/** @type {Question} */
function isReadable(stream) {
  if (hasMethods(stream, 'getReader')) return webSideOf(stream)?.state === 'readable';
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && hasReadSide(stream) && stream.readable;
}

/** @type {Question} */
function isWritable(stream) {
  if (hasMethods(stream, 'getWriter')) return webSideOf(stream)?.state === 'writable';
  if (typeof stream?.writable !== 'boolean') return null;
  return !isDestroyed(stream) && hasWriteSide(stream) && stream.writable && stream.writableEnded !== true;
}

/** @type {Test} */
function promisesClose(stream) {
  const life = lifeOf(stream);
  return life ? life.autoDestroy && life.emitClose && !life.closed : hasMethods(stream, 'writeHead');
}

/** @type {Test} */
const isDisturbed = (stream) =>
  Boolean(stream?.readableDidRead || stream?.readableAborted || webSideOf(stream)?.disturbed);

/** @type {Test} */
const isErrored = (stream) => webSideOf(stream)?.state === 'errored' || Boolean(stream && lifeOf(stream)?.errorEmitted);

module.exports = {
  endWasEmitted,
  hasMethods,
  hasReadSide,
  hasWriteSide,
  isDestroyed,
  isDisturbed,
  isErrored,
  isIterable,
  isReadOut,
  isReadable,
  isStream,
  isWebStage,
  isWebStream,
  isWritable,
  isWrittenOut,
  promisesClose,
  stopped,
  webSideOf,
};
