// `./dev bench [FIGURE…]`: prints the figures as a Markdown table, and exits with 1 if one misses its target.
import { cpus } from 'node:os';
import * as cli from './cli.js';
import { heavy, modules, timers } from './engine.js';
import * as page from './page.js';
import { races, rate } from './races.js';

/** @type {Record<string, () => import('./measure.js').Row[] | Promise<import('./measure.js').Row[]>>} */
const FIGURES = {
  run: cli.run,
  explore: cli.explore,
  orders: cli.orders,
  races,
  rate,
  heavy,
  timers,
  modules,
  edit: page.edit,
  download: page.download,
  seek: page.seek,
  values: page.values,
  promises: page.promises,
  scaling: cli.scaling,
  blocking: cli.blocking,
  memory: page.memory,
  runaways: cli.runaways,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FIGURES);
const unknown = wanted.find((name) => !Object.hasOwn(FIGURES, name));
if (unknown) {
  console.error(`There is no figure called ${unknown}: choose from ${Object.keys(FIGURES).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.versions.node}\n`);
console.log('| Figure | Measured | Baseline | Target | Met |\n|---|---|---|---|---|');
for (const name of wanted) {
  for (const { figure, measured, baseline, target, met } of await FIGURES[name]()) {
    console.log(`| ${figure} | ${measured} | ${baseline} | ${target} | ${met ? 'yes' : '**no**'} |`);
    if (!met) process.exitCode = 1;
  }
}
