/** What the engine tells of promises. None of these may throw, or settle a promise. */
interface PromiseListener {
  made(promise: Promise<unknown>): void;
  /** Its reactions have yet to be queued. A rejection is not told. */
  fulfilled(promise: Promise<unknown>): void;
  /** The microtask that is running calls the `then` of what `promise` was resolved with. */
  followsThenable(promise: Promise<unknown>): void;
  /** `epoch` is the one in which it was queued. */
  beginsMicrotask(epoch: number): void;
}

interface Bindings {
  /** What carries an async context across promises. */
  context: {
    listen(listener: PromiseListener): void;
    /** Numbers the microtasks that are queued from here on. They begin with 0. */
    beginEpoch(epoch: number): void;
    /** Replaces the functions that wait for a promise, newest first, until `replace` gives nothing. */
    replaceHandlers(promise: Promise<unknown>, replace: (handler: Function) => Function | undefined): void;
  };
}
