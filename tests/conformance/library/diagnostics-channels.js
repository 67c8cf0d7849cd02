// A channel passes messages at once, and a tracing channel marks the stages of a call.
const { AsyncLocalStorage } = require('node:async_hooks');
const diagnostics = require('node:diagnostics_channel');
const listener = (message, name) => console.log(name, message);
diagnostics.subscribe('orders', listener);
diagnostics.channel('orders').publish({ id: 1 });
console.log(diagnostics.unsubscribe('orders', listener), diagnostics.hasSubscribers('orders'));
const tracing = diagnostics.tracingChannel?.('query');
if (tracing) {
  console.log(tracing.hasSubscribers, tracing.traceSync((a) => a + 1, {}, null, 1));
  const storage = new AsyncLocalStorage();
  tracing.start.bindStore(storage, ({ id }) => id);
  const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
  tracing.subscribe(Object.fromEntries(stages.map((stage) => [stage, (it) => console.log(stage, it, storage.getStore())])));
  tracing.traceSync(() => 'sync', { id: 1 });
  tracing.tracePromise(() => Promise.reject('failed'), { id: 2 }).catch(() => {});
  tracing.traceCallback((done) => setImmediate(done, null, 'later'), 0, { id: 3 }, null, () => console.log('callback'));
}
