// Up to Node 22, the entry module, its error's listener and each `await` from before the first store share one resource.
import { AsyncLocalStorage } from 'async_hooks';
const storage = new AsyncLocalStorage();
const show = (name) => () => console.log(name, storage.getStore());
process.on('uncaughtException', show('listener'));
Promise.resolve().then(show('early promise'));
(async () => {
  await null;
  show('early await')();
})();
queueMicrotask(show('early microtask'));
process.nextTick(show('early tick'));
storage.enterWith(1);
Promise.resolve().then(() => storage.enterWith(2));
Promise.resolve().then(show('late promise'));
throw new Error('thrown');
