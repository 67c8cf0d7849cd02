// `fromWeb`: the methods with which a stream of Node's reads from, and writes to, web streams.
'use strict';

const { checkObject, invalidArgType } = require('../../web/errors.js');
const { when } = require('../../web/streams/common.js');
const { ReadableStream } = require('../../web/streams/readable.js');
const { drains } = require('../../web/streams/slots.js');
const { errors } = require('./common.js');
const { destroy } = require('./kinds.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {{ hooks: object, watch(stream: any): void, stop(error: unknown): Promise<unknown> | undefined }} Side */

/** @type {(web: any, name: string) => Side} */
function readSide(web, name) {
  if (!(web instanceof ReadableStream)) throw invalidArgType(name, 'an instance of ReadableStream', web);
  const reader = /** @type {any} */ (web).getReader();
  let isOver = false;
  return {
    hooks: {
      /** @this {any} */
      read() {
        when(
          reader.read(),
          ({ done, value }) => this.push(done ? null : value),
          (error) => destroy(this, error),
        );
      },
    },
    watch(stream) {
      when(
        reader.closed,
        () => (isOver = true),
        (error) => {
          isOver = true;
          destroy(stream, error);
        },
      );
    },
    stop: (error) => (isOver ? undefined : reader.cancel(error)),
  };
}

/** @type {(web: any, name: string) => Side} */
function writeSide(web, name) {
  if (!drains.has(web)) throw invalidArgType(name, 'an instance of WritableStream', web);
  const writer = web.getWriter();
  let isOver = false;
  /** @type {(chunks: unknown[], done: Callback) => void} */
  const writeAll = (chunks, done) => {
    const write = () =>
      chunks.length === 1 ? writer.write(chunks[0]) : Promise.all(chunks.map((it) => writer.write(it)));
    when(writer.ready, () => when(write(), () => done(), done), done);
  };
  return {
    hooks: {
      /** @type {(chunk: unknown, encoding: string, done: Callback) => void} */
      write: (chunk, _encoding, done) => writeAll([chunk], done),
      /** @type {(batch: { chunk: unknown }[], done: Callback) => void} */
      writev: (batch, done) =>
        writeAll(
          batch.map(({ chunk }) => chunk),
          done,
        ),
      final: (/** @type {Callback} */ done) => void (isOver || when(writer.close(), () => done(), done)),
    },
    watch(stream) {
      const end = (/** @type {unknown} */ error) => {
        isOver = true;
        if (error || !stream.writableEnded) destroy(stream, error ?? errors.closedEarly());
      };
      when(writer.closed, end, end);
    },
    stop(error) {
      if (isOver) return undefined;
      return error ? writer.abort(error) : writer.close();
    },
  };
}

/** @type {(Class: any, sides: Side[], options?: any) => any} */
function streamOver(Class, sides, options = {}) {
  checkObject(options, 'options');
  const { allowHalfOpen = false, decodeStrings, encoding, highWaterMark, objectMode, signal } = options;
  const stream = new Class({
    ...{ allowHalfOpen, decodeStrings, encoding, highWaterMark, objectMode, signal },
    ...Object.assign({}, ...sides.map(({ hooks }) => hooks)),
    /** @type {(error: unknown, done: Callback) => void} */
    destroy(error, done) {
      const stops = sides.flatMap((side) => side.stop(error) ?? []);
      const finish = () => done(error);
      if (stops.length === 0) finish();
      else when(stops.length === 1 ? stops[0] : Promise.all(stops), finish, finish);
    },
  });
  for (const side of sides) side.watch(stream);
  return stream;
}

/** @type {(Readable: Function, web: unknown, options?: unknown) => unknown} */
const readableFromWeb = (Readable, web, options) => streamOver(Readable, [readSide(web, 'readableStream')], options);

/** @type {(Writable: Function, web: unknown, options?: unknown) => unknown} */
const writableFromWeb = (Writable, web, options) => streamOver(Writable, [writeSide(web, 'writableStream')], options);

/** @type {(Duplex: Function, pair: any, options?: unknown) => unknown} */
function duplexFromWeb(Duplex, pair, options) {
  checkObject(pair, 'pair');
  return streamOver(
    Duplex,
    [writeSide(pair.writable, 'pair.writable'), readSide(pair.readable, 'pair.readable')],
    options,
  );
}

module.exports = { duplexFromWeb, readableFromWeb, writableFromWeb };
