// Up to Node 22, the first store of all, entered in a `then` callback, also reaches an `await` that began before it.
import { AsyncLocalStorage } from 'node:async_hooks';
const storage = new AsyncLocalStorage();
Promise.resolve().then(() => storage.enterWith('entered'));
await new Promise((resolve) => resolve(Promise.resolve()));
console.log(storage.getStore());
