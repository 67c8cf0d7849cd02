// Code can test for a feature, or try an optional package, and go on.
console.log(typeof navigator, globalThis.navigator?.userAgent, globalThis.navigator?.product, typeof window);
console.log(typeof FinalizationRegistry, typeof WebAssembly, typeof FormData, typeof BroadcastChannel, typeof WebSocket);
console.log({} instanceof FormData, new FinalizationRegistry(() => {}).unregister({}), typeof process.getuid);
console.log(process.getBuiltinModule?.('node:events') === require('events'), process.getBuiltinModule?.('nothing'));
try {
  require('an-optional-package');
} catch (error) {
  console.log(error.code, error.message.split('\n')[0]);
}
(async () => {
  try {
    await import('@an/optional-package/part');
  } catch (error) {
    console.log(error.code, error.message.split(' imported')[0]);
  }
})();
console.log(require('diagnostics_channel').channel('http.server.request.start').hasSubscribers);
