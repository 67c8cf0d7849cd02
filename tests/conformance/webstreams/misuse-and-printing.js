// A stream has one reader or writer at a time, and each misuse has its own error.
const attempt = async (name, run) => {
  try {
    console.log(name, '->', await run());
  } catch (error) {
    console.log(name, '->', error.name, error.code, error.message);
  }
};
(async () => {
  let controller;
  const readable = new ReadableStream({ start: (given) => void (controller = given) });
  const writable = new WritableStream();
  console.log(readable, writable, new TransformStream(), new CountQueuingStrategy({ highWaterMark: 2 }));
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  await attempt('second reader', () => readable.getReader());
  await attempt('second writer', () => writable.getWriter());
  await attempt('cancel', () => readable.cancel());
  await attempt('pipeTo', () => readable.pipeTo(new WritableStream()));
  await attempt('pipeThrough', () => new ReadableStream().pipeThrough({ readable, writable }));
  const waiting = reader.read();
  reader.releaseLock();
  await attempt('waiting read', () => waiting);
  await attempt('later read', () => reader.read());
  await attempt('closed', () => reader.closed);
  controller.close();
  await attempt('enqueue', () => controller.enqueue(1));
  writer.close();
  await attempt('close', () => writer.close());
  writer.releaseLock();
  await attempt('released', () => writer.write(1));
  await attempt('into a closed one', () => new ReadableStream().pipeTo(writable));
  await attempt('mark', () => new ReadableStream({}, { highWaterMark: -1 }));
  await attempt('type', () => new ReadableStream({ type: 'text' }));
  await attempt('size', () => new WritableStream({}, { size: () => NaN }).getWriter().write(1));
  const ended = new TransformStream({ start: (given) => given.terminate() });
  await attempt('terminated', () => ended.writable.getWriter().write(1));
  console.log(readable, writable, require('node:stream/web').ReadableStream === ReadableStream);
})();
