// Node catches a throw from a microtask, so the caret is where the error was made.
const error = new Error('early');
queueMicrotask(() => {
  throw error;
});
