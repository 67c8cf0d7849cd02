const { log } = console;

async function boil() {
  log('boil');
}
async function cook() {
  log('chop');
  await boil();
  log('serve');
}

setTimeout(() => log('wash up'));
cook();
new Promise((resolve) => {
  log('lay table');
  resolve();
}).then(() => log('sit down'));
log('call');
