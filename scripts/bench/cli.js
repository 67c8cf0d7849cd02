// The figures of the command line, each beside Node's on the same code.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { HEXLOOP, megabytes, ms, sum, timeProcess } from './measure.js';

/** @typedef {import('./measure.js').Row} Row */

const NODE = process.execPath;

/**
 * @param {'run' | 'explore'} verb
 * @param {string} group
 * @param {number} target The largest share of Node's time.
 * @returns {Row[]}
 */
function againstNode(verb, group, target) {
  const folder = `tests/conformance/${group}`;
  const pairs = readdirSync(folder)
    .filter((name) => name.endsWith('.js'))
    .map((name) => {
      const file = `${folder}/${name}`;
      const [{ exitCode }] = JSON.parse(readFileSync(`${file}on`, 'utf8')).outcomes;
      const ours = timeProcess([HEXLOOP, verb, file], { exitCode: verb === 'run' ? exitCode : 0 });
      return [ours, timeProcess([NODE, file], { exitCode })];
    });
  const [ours, node] = [0, 1].map((column) => sum(pairs.map((pair) => pair[column])) / pairs.length);
  const worst = Math.max(...pairs.map(([one, other]) => one / other));
  return [
    {
      figure: `\`hexloop ${verb}\`, mean of ${pairs.length} \`${group}\` cases`,
      measured: `${ms(ours)}: ${(ours / node).toFixed(2)} of Node (worst case ${worst.toFixed(2)})`,
      baseline: `one \`node\` run: ${ms(node)}`,
      target: `at most ${target.toFixed(2)}`,
      met: ours / node <= target,
    },
  ];
}

export const run = () => againstNode('run', 'ticks', 0.2);
export const explore = () => againstNode('explore', 'races', 0.5);

/** How many orders each program in `scripts/bench/orders/` has. */
const ORDERS = {
  'eight-reads-under-promise-all': 1,
  'three-reads-that-print': 6,
  'two-chains-of-write-read-and-unlink': 2,
  '100-timers-a-second-apart': 1,
};

/** @returns {Row[]} */
export function orders() {
  return Object.entries(ORDERS).map(([name, expected]) => {
    const file = `scripts/bench/orders/${name}.cjs`;
    const json = execFileSync(HEXLOOP, ['explore', '--json', file], { encoding: 'utf8' });
    const { complete, runs, outcomes } = JSON.parse(json);
    const ended = outcomes.every((/** @type {{ exitCode: number }} */ outcome) => outcome.exitCode === 0);
    if (!ended) throw new Error(`${file} fails in some order`);
    const time = timeProcess([HEXLOOP, 'explore', file]);
    return {
      figure: `\`hexloop explore\`, ${name.replaceAll('-', ' ')}`,
      measured: `${ms(time)}; orders: ${outcomes.length}, runs: ${runs}${complete ? '' : ', incomplete'}`,
      baseline: `\`hexloop run\`: ${ms(timeProcess([HEXLOOP, 'run', file]))}`,
      target: `complete within 100 ms; orders: ${expected}`,
      met: complete && outcomes.length === expected && time <= 100,
    };
  });
}

/**
 * The peak resident size, from Linux. A last write that overfills the pipe keeps the process there to be asked.
 * @param {string[]} command
 * @param {string} source
 */
async function peakBytes([program, ...args], source) {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end(`${source}; process.once('beforeExit', () => process.stdout.write('x'.repeat(500_000)));`);
  await once(child.stdout, 'readable');
  const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
  child.kill();
  return Number(/VmHWM:\s*(\d+) kB/.exec(status)?.[1]) * 1024;
}

/** @type {Record<string, (count: number) => string>} */
const LOADS = {
  timers: (count) => `let n = 0; for (let i = 0; i < ${count}; i++) setTimeout(() => n++, i % 100)`,
  ticks: (count) => `let n = 0; for (let i = 0; i < ${count}; i++) process.nextTick(() => n++)`,
  awaits: (count) => `(async () => { for (let i = 0; i < ${count}; i++) await i; })()`,
};

/** @returns {Promise<Row[]>} */
export async function scaling() {
  /** @type {(command: string[], input: string) => Promise<{ time: number, bytes: number }>} */
  const cost = async (command, input) => ({
    time: timeProcess(command, { input, repeats: 5 }),
    bytes: await peakBytes(command, input),
  });
  const rows = [];
  for (const [name, load] of Object.entries(LOADS)) {
    const small = await cost([HEXLOOP, 'run', '-'], load(10_000));
    const large = await cost([HEXLOOP, 'run', '-'], load(100_000));
    const node = await cost([NODE, '-'], load(100_000));
    const [time, memory] = [large.time / small.time, large.bytes / small.bytes];
    rows.push({
      figure: `100,000 ${name} against 10,000`,
      measured: `${ms(large.time)} (×${time.toFixed(1)}), ${megabytes(large.bytes)} (×${memory.toFixed(1)})`,
      baseline: `10,000: ${ms(small.time)}, ${megabytes(small.bytes)}. Node, 100,000: ${ms(node.time)}`,
      target: 'at most ×12 and 256 MB',
      met: time <= 12 && memory <= 12 && large.bytes <= 256e6,
    });
  }
  return rows;
}

/** @returns {Row[]} */
export function blocking() {
  const snippets = {
    '`for (let i = 0; i < 5e9; i++) {}`': 'for (let i = 0; i < 5e9; i++) {}',
    'A busy wait of 10 s': 'const end = Date.now() + 10_000; while (Date.now() < end) {}',
  };
  return Object.entries(snippets).map(([figure, input]) => {
    const time = timeProcess([HEXLOOP, 'run', '-'], { input });
    const baseline = `Node: ${ms(timeProcess([NODE, '-'], { input, repeats: 1 }))}`;
    return { figure, measured: ms(time), baseline, target: 'under 100 ms', met: time < 100 };
  });
}

/** @returns {Row[]} */
export function runaways() {
  const capped = ['sh', '-c', 'ulimit -v 2097152 && exec "$@"', 'sh', HEXLOOP, 'run'];
  return readdirSync('tests/runaways').map((name) => {
    const time = timeProcess([...capped, `tests/runaways/${name}`], { repeats: 1, exitCode: 125 });
    const figure = `Runaway: ${name.replace('.js', '').replaceAll('-', ' ')}`;
    return { figure, measured: ms(time), baseline: '', target: 'under 5 s', met: time < 5000 };
  });
}
