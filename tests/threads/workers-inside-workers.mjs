// A module worker can start its own, whose output passes through both parents, and terminate takes both.
import { once } from 'node:events';
import { Worker, getEnvironmentData, parentPort, setEnvironmentData, workerData } from 'node:worker_threads';

const depth = workerData ?? 0;
if (depth === 0) setEnvironmentData('key', new Map([[1, 2]]));
if (depth < 2) {
  const worker = new Worker(new URL(import.meta.url), { workerData: depth + 1 });
  const [text] = await once(worker, 'message');
  if (depth === 1) setTimeout(() => parentPort.postMessage(`${text}, passed on`), 30);
  else console.log(text, await worker.terminate());
} else {
  console.log('innermost', getEnvironmentData('key'));
  parentPort.postMessage('from the bottom');
  setInterval(() => {}, 1000);
}
