const { log } = console;
const lazy = {
  then(resolve) {
    log('then is called');
    resolve();
  },
};

(async () => {
  await lazy;
  log('after await');
})();

queueMicrotask(() => log('microtask'));
log('script');
