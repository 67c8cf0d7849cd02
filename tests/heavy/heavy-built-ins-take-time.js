// After each long call of a built-in, a timer that was set before it is due sooner than a shorter one set after it.
const words = Array.from({ length: 6000 }, (_, i) => `w${i}`);
const text = 'word '.repeat(200000);
const rows = Array.from({ length: 20000 }, (_, id) => ({ id }));
const work = {
  includes: () => words.forEach((word) => words.includes(`${word}!`)),
  split: () => [1, 2, 3].forEach(() => text.split(' ')),
  structuredClone: () => structuredClone(rows),
  match: () => `${'x'.repeat(21)}!`.match(/^(x+)+y/),
  replace: () => `${'z'.repeat(21)}!`.replace(/^(z+)+y/, ''),
  set: () => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].forEach(() => new Set(rows)),
};
(async () => {
  for (const [name, run] of Object.entries(work)) {
    const before = new Promise((resolve) => setTimeout(resolve, 6, 'before'));
    run();
    const after = new Promise((resolve) => setTimeout(resolve, 2, 'after'));
    console.log(name, await Promise.race([before, after]));
    await Promise.all([before, after]);
  }
})();
