// A dispatch skips removed listeners, and a listener's exception is thrown again from a tick.
const target = new EventTarget();
const controller = new AbortController();
const removed = () => console.log('never printed: removed');
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
target.addEventListener('go', (event) => {
  console.log('first', event.eventPhase, event.currentTarget === target, event.isTrusted);
  target.removeEventListener('go', removed);
  target.addEventListener('go', () => console.log('added during the dispatch'), { once: true });
  throw new Error('from a listener');
}, { once: true });
target.addEventListener('go', removed);
target.addEventListener('go', { handleEvent: (event) => event.preventDefault() });
target.addEventListener('go', (event) => console.log('until aborted', event.eventPhase), { signal: controller.signal });
console.log(target.dispatchEvent(new Event('go', { cancelable: true })));
controller.signal.addEventListener('abort', (event) => console.log('abort', event.isTrusted, controller));
controller.abort();
console.log(target.dispatchEvent(new Event('go')));
const { reason } = controller.signal;
console.log(String(reason), reason.code, reason instanceof DOMException, reason instanceof Error, DOMException.ABORT_ERR);
process.nextTick(() => console.log('tick'));
