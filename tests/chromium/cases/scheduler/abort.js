// An abort withdraws a task and rejects its promise; a task's promise settles after its microtasks.
const controller = new AbortController();
controller.signal.onabort = () => console.log('abort event');
scheduler.postTask(() => console.log('never'), { signal: controller.signal }).catch((error) => console.log(error.name, error.message));
scheduler.postTask(() => { queueMicrotask(() => queueMicrotask(() => console.log('microtask'))); return 7; }).then(console.log);
scheduler.postTask(() => { throw new Error('boom'); }).catch((error) => console.log(error.message));
scheduler.postTask(() => console.log('delayed'), { delay: 40 });
AbortSignal.timeout(80).addEventListener('abort', ({ target }) => console.log(target.reason.name));
controller.abort();
console.log('script');
