// A message to another thread is a structured clone, with its cycles and its shared parts.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const { MessageChannel, receiveMessageOnPort } = require('node:worker_threads');
if (isMainThread) {
  const part = { name: '\ud800é' };
  const ring = { list: [part, part, , undefined], numbers: [-0, NaN, 2n ** 70n], boxed: Object('a') };
  ring.self = ring;
  const bytes = Uint8Array.of(1, 2, 3, 4);
  const worker = new Worker(__filename);
  worker.postMessage([ring, new Map([[part, new Set([/x/g])]]), new Date(5), new DataView(bytes.buffer, 1, 2), bytes, Buffer.alloc(2)]);
  worker.on('message', (copy) => console.log(copy, copy[0].list[0] === copy[0].list[1], copy[3].buffer === copy[4].buffer));
  const { port1, port2 } = new MessageChannel();
  for (const args of [[Symbol('s')], [{ port1 }], [1, [{}]], [1, [port1, port1]], [new WeakMap()]]) {
    try {
      worker.postMessage(...args);
    } catch (error) {
      console.log(error.name, error.message);
    }
  }
  const other = new MessageChannel();
  other.port2.postMessage('waiting');
  port1.postMessage(other.port1, [other.port1]);
  const moved = receiveMessageOnPort(port2).message;
  other.port2.postMessage('later');
  console.log(receiveMessageOnPort(moved), receiveMessageOnPort(moved), receiveMessageOnPort(moved));
} else {
  parentPort.once('message', (value) => parentPort.postMessage(value));
}
