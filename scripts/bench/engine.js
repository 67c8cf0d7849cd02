// What the hooks cost, and how long it takes to load much code.
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { HEXLOOP, ms, timeProcess } from './measure.js';

/** @typedef {import('./measure.js').Row} Row */

/** A slow machine gets a figure too. */
const RUN = [path.resolve(HEXLOOP), 'run', '--limit=real-millis=60000'];
const HEAVY_FOLDER = 'scripts/bench/heavy';
const MODULE_COUNT = 300;

/** @type {(figure: string, time: number, baseline: { name: string, time: number }, most: number) => Row} */
function ratioRow(figure, time, baseline, most) {
  return {
    figure,
    measured: `${ms(time)}: ×${(time / baseline.time).toFixed(2)}`,
    baseline: `${baseline.name}: ${ms(baseline.time)}`,
    target: `at most ×${most}`,
    met: time / baseline.time <= most,
  };
}

/**
 * Code in `eval` has no hooks.
 * @returns {Row[]}
 */
export function heavy() {
  const timeOf = (/** @type {string} */ input) => timeProcess([...RUN, '-'], { input, repeats: 5 });
  return readdirSync(HEAVY_FOLDER).map((name) => {
    const source = readFileSync(`${HEAVY_FOLDER}/${name}`, 'utf8');
    // Inside a function, its variables are as local as those of a file.
    const bare = timeOf(`eval(${JSON.stringify(`(function () {${source}})()`)})`);
    const figure = `Hooks: ${name.replace('.cjs', '').replaceAll('-', ' ')}`;
    return ratioRow(figure, timeOf(source), { name: 'in `eval`', time: bare }, 1.3);
  });
}

/** @type {(figure: string, file: string, options: { cwd?: string, input?: string }, most: number) => Row} */
function againstNode(figure, file, options, most) {
  const node = { name: 'Node', time: timeProcess([process.execPath, file], options) };
  return ratioRow(figure, timeProcess([...RUN, file], options), node, most);
}

/** @returns {Row[]} */
export function timers() {
  const input = 'let n = 0; for (let i = 0; i < 100_000; i++) setTimeout(() => n++, i % 100)';
  return [againstNode('100,000 timers', '-', { input }, 2)];
}

/** @param {number} index */
const moduleText = (index) => `const path = require('path');
class Store${index} {
  constructor(items = []) {
    this.items = items;
  }
  add(item) {
    if (!item) throw new Error('no item');
    this.items.push(item);
    return this;
  }
  async load(name) {
    const found = await Promise.resolve(path.join('items', name));
    return this.add(found);
  }
}
function sum(list) {
  let total = 0;
  for (const item of list) total += item;
  return total;
}
module.exports = { Store${index}, sum };
`;

/** @returns {Row[]} */
export function modules() {
  const cwd = mkdtempSync(path.join(tmpdir(), 'hexloop-modules-'));
  const names = Array.from({ length: MODULE_COUNT }, (_, index) => `store-${index}.js`);
  names.forEach((name, index) => writeFileSync(path.join(cwd, name), moduleText(index)));
  writeFileSync(path.join(cwd, 'main.js'), names.map((name) => `require('./${name}');\n`).join(''));
  const loading = againstNode(`Loading ${MODULE_COUNT} modules`, 'main.js', { cwd }, 1);
  rmSync(cwd, { recursive: true });

  const express = { cwd: 'page-packages', input: readFileSync('tests/fixtures/packages/express.js', 'utf8') };
  return [loading, againstNode('An express server and its requests', '-', express, 3)];
}
