const { log } = console;

async function* letters() {
  log('started');
  yield 'a';
  log('resumed');
}

const source = letters();
log('created');
source.next().then(({ value }) => log('got', value));
Promise.resolve()
  .then(() => log('one'))
  .then(() => log('two'));
log('script');
