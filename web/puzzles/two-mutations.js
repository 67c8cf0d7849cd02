const { log } = console;
const box = document.createElement('div');

new MutationObserver((records) => {
  log('changes:', records.length);
}).observe(box, { attributes: true });

queueMicrotask(() => log('one'));
box.setAttribute('title', 'a');
queueMicrotask(() => log('two'));
box.setAttribute('title', 'b');
log('script');
