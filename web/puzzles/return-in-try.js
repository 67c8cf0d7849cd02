const { log } = console;
const fail = async () => { throw 'boom'; };

async function guarded(name, waits) {
  try {
    return waits ? await fail() : fail();
  } catch {
    log(name, 'caught');
  } finally {
    log(name, 'finally');
  }
}

guarded('a', true);
guarded('b', false).catch(() => log('b escaped'));
log('script');
