const step = (name) => console.log(name);

Promise.resolve()
  .then(() => step('wash'))
  .then(step('dry'))
  .then(() => step('fold'));

step('script');
