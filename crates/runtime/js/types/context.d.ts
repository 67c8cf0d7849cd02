/** What the engine tells of promises. None of these may throw, or settle a promise. */
interface PromiseListener {
  made(promise: Promise<unknown>): void;
  /** Its reactions have yet to be queued. A rejection is not told. */
  fulfilled(promise: Promise<unknown>): void;
  /** The microtask that is running calls the `then` of what `promise` was resolved with. */
  followsThenable(promise: Promise<unknown>): void;
  /** `epoch` is the one in which it was queued. */
  beginsMicrotask(epoch: number, isAwait: boolean): void;
}

/** What a run that looks at values asks about stores. A scope is a number, and -1 is none. */
interface StoreWatcher {
  /** `caller` is the scope of the call beneath, and `isCall` says that the scope is a call's own and not a block's. */
  opens(scope: number, parent: number, caller: number, isCall: boolean): void;
  /** `scope` is the innermost one that is running. */
  storesIn(scope: number): {
    storage: object;
    store: unknown;
    loss?: { store: unknown; maker: number; callback: number };
  }[];
}

interface Bindings {
  /** What carries an async context across promises. */
  context: {
    listen(listener: PromiseListener): void;
    /** Whether the run is one that looks at variables. */
    isInspected: boolean;
    watchStores(watcher: StoreWatcher): void;
    isInMicrotask(): boolean;
    /** Numbers the microtasks that are queued from here on. They begin with 0. */
    beginEpoch(epoch: number): void;
    /** Replaces the functions that wait for a promise, newest first, until `replace` gives nothing. */
    replaceHandlers(promise: Promise<unknown>, replace: (handler: Function) => Function | undefined): void;
  };
}
