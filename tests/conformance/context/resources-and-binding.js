// An AsyncResource runs functions with the stores of where it was made, which gives a hand-made queue its context back.
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { EventEmitterAsyncResource } = require('node:events');
const [user, trace] = [new AsyncLocalStorage(), new AsyncLocalStorage()];
const show = (label) => console.log(label, user.getStore(), trace.getStore());
class Job extends AsyncResource {
  constructor(callback) {
    super('Job');
    this.callback = callback;
  }
  finish(result) {
    this.runInAsyncScope(this.callback, this, result);
    return this.emitDestroy();
  }
}
const job = user.run('ann', () => trace.run(1, () => new Job(function (result) {
  show(`job ${result} ${this === job}`);
  setImmediate(show, 'immediate from the job');
})));
const bound = user.run('bob', () => AsyncResource.bind(function (a, b) {
  show(`bound ${this?.name} ${a + b}`);
}));
const emitter = trace.run(2, () => new EventEmitterAsyncResource({ name: 'Queue' }));
emitter.on('done', show);
user.run('caller', () => {
  console.log(job.finish('ok') === job, bound.length);
  bound.call({ name: 'receiver' }, 1, 2);
  emitter.emit('done', 'listener');
  try {
    job.runInAsyncScope(() => {
      throw new Error('inside');
    });
  } catch (error) {
    show(error.message);
  }
});
for (const misuse of [() => new AsyncResource(), () => job.bind(1), () => new EventEmitterAsyncResource()]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
