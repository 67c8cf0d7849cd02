// `hexloop check` on the pairs in tests/fixtures/races, beside rerunning Node on every core for as long.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { HEXLOOP, median, sum } from './measure.js';

/** @typedef {import('./measure.js').Row} Row */

const FOLDER = path.resolve('tests/fixtures/races');
const RATE_SECONDS = 2;
const TARGET_RATIO = 20;
/** A run of Node that takes longer has hung. */
const NODE_TIMEOUT_MS = 2000;

const names = () => readdirSync(FOLDER).flatMap((file) => file.match(/^(.*)\.bug\.js$/)?.[1] ?? []);

/** @type {(file: string, seconds: number) => { runs: number, failed: boolean, seconds: number }} */
function check(file, seconds) {
  const start = performance.now();
  const args = ['check', path.join(FOLDER, file), '--json', '--time', String(seconds)];
  const { status, stdout, stderr } = spawnSync(HEXLOOP, args, { encoding: 'utf8' });
  if (status !== 0 && status !== 1) throw new Error(`hexloop ${args.join(' ')} exited with ${status}: ${stderr}`);
  return { runs: JSON.parse(stdout).runs, failed: status === 1, seconds: (performance.now() - start) / 1000 };
}

/**
 * Each run has a fresh folder. One that has begun when the time is up is finished and counted.
 * @type {(file: string, seconds: number) => Promise<{ runs: number, failures: number, seconds: number }>}
 */
async function rerunNode(file, seconds) {
  const scratch = mkdtempSync(path.join(tmpdir(), 'hexloop-races-'));
  const start = performance.now();
  const counts = { runs: 0, failures: 0 };
  const rerun = async () => {
    while (performance.now() - start < seconds * 1000) {
      const cwd = mkdtempSync(path.join(scratch, 'run-'));
      const node = spawn(process.execPath, [path.join(FOLDER, file)], {
        cwd,
        stdio: 'ignore',
        timeout: NODE_TIMEOUT_MS,
      });
      const [code] = await once(node, 'exit');
      counts.runs++;
      if (code !== 0) counts.failures++;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, rerun));
  const spent = (performance.now() - start) / 1000;
  rmSync(scratch, { recursive: true });
  return { ...counts, seconds: spent };
}

/** @returns {Promise<Row[]>} */
export async function races() {
  const rows = [];
  for (const name of names()) {
    const ours = check(`${name}.bug.js`, 5);
    const node = await rerunNode(`${name}.bug.js`, ours.seconds);
    rows.push({
      figure: `\`hexloop check\` on \`${name}\``,
      measured: `${ours.failed ? 'found' : 'missed'} in ${ours.runs} runs, ${ours.seconds.toFixed(2)} s`,
      baseline: `Node for as long: ${node.failures} of ${node.runs} runs fail`,
      target: 'found in 5 s',
      met: ours.failed,
    });
  }
  return rows;
}

/** @returns {Promise<Row[]>} */
export async function rate() {
  const rates = [];
  for (const name of names()) {
    const ours = check(`${name}.fixed.js`, RATE_SECONDS);
    if (ours.failed) throw new Error(`${name}.fixed.js fails`);
    // A search that is complete after one run has no rate.
    if (ours.runs === 1) continue;
    const node = await rerunNode(`${name}.fixed.js`, RATE_SECONDS);
    rates.push({ ours: ours.runs / ours.seconds, node: node.runs / node.seconds });
  }
  const ratios = rates.map(({ ours, node }) => ours / node);
  const [ours, node] = [rates.map((it) => it.ours), rates.map((it) => it.node)].map((all) => sum(all) / all.length);
  const [least, most] = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(1));
  return [
    {
      figure: `Runs a second of \`hexloop check\`, over ${rates.length} fixed programs`,
      measured: `mean ${ours.toFixed(0)}: ×${median(ratios).toFixed(1)} at the median (×${least} to ×${most})`,
      baseline: `rerunning Node: mean ${node.toFixed(0)}`,
      target: `at least ×${TARGET_RATIO}`,
      met: median(ratios) >= TARGET_RATIO,
    },
  ];
}
