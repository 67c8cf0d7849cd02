// `process.memoryUsage()`: what is typical of a fresh process, and an estimate of what the program has added.
'use strict';

const { measureHeap } = binding('language');

const AT_START = { rss: 44040192, heapTotal: 5357568, heapUsed: 4194304, external: 1409024, arrayBuffers: 10515 };

function memoryUsage() {
  const [heap, buffers] = measureHeap();
  return {
    rss: AT_START.rss + heap + buffers,
    heapTotal: AT_START.heapTotal + heap,
    heapUsed: AT_START.heapUsed + heap,
    external: AT_START.external + buffers,
    arrayBuffers: AT_START.arrayBuffers + buffers,
  };
}

module.exports = { memoryUsage };
