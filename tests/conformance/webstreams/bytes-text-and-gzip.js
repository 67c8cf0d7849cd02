// A byte stream fills the reader's own buffer, and text and gzip pass through transforms across chunk borders.
const { text } = require('node:stream/consumers');
const streamOf = (chunks, type) => new ReadableStream({
  type,
  pull(controller) {
    if (chunks.length > 0) return controller.enqueue(chunks.shift());
    controller.close();
    controller.byobRequest?.respond(0);
  },
});
(async () => {
  const first = Uint8Array.of(1, 2, 3);
  const reader = streamOf([first, Uint8Array.of(4, 5)], 'bytes').getReader({ mode: 'byob' });
  for (const view of [new Uint8Array(2), new Uint16Array(4), new Uint8Array(8), new Uint8Array(1)]) {
    const { done, value } = await reader.read(view);
    console.log(done, value, view.length, first.length);
  }
  let count = 0;
  const filled = new ReadableStream({
    type: 'bytes',
    autoAllocateChunkSize: 4,
    pull({ byobRequest }) {
      byobRequest.view.fill(++count);
      byobRequest.respond(count);
    },
  });
  for await (const chunk of filled) if (console.log(chunk, chunk.buffer.byteLength) ?? count === 2) break;

  for await (const bytes of streamOf(['a\ud83d', '\ude00', '\ud83d']).pipeThrough(new TextEncoderStream())) console.log(bytes);
  const packed = new Blob(['héllo '.repeat(50), 'end']).stream().pipeThrough(new CompressionStream('gzip'));
  const unpacked = await text(packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(new TextDecoderStream()));
  console.log(unpacked.length, unpacked.slice(-9));
  const damaged = new Blob(['not gzip']).stream().pipeThrough(new DecompressionStream('gzip'));
  await text(damaged).catch((error) => console.log(error.cause?.code ?? error.code));
})();
