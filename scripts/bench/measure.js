// What the figures share: timing a process, and a row of the table.
import { spawnSync } from 'node:child_process';

/** @typedef {{ figure: string, measured: string, baseline: string, target: string, met: boolean }} Row */

export const HEXLOOP = 'target/release/hexloop';

// Extra certificates can treble the time that Node takes to start, which would flatter Hexloop.
delete process.env.NODE_EXTRA_CA_CERTS;

/** @type {(values: number[], share: number) => number} */
export function quantile(values, share) {
  if (values.length === 0) throw new Error('nothing was measured');
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);
/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number} value */
export const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;

/**
 * The median time of a whole process. It fails on another exit code, so that no figure is the time of an error.
 * @param {string[]} command
 * @param {{ input?: string, cwd?: string, repeats?: number, exitCode?: number }} [options]
 */
export function timeProcess([program, ...args], { input = '', cwd, repeats = 7, exitCode = 0 } = {}) {
  const times = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(program, args, { input, cwd, stdio: ['pipe', 'ignore', 'pipe'] });
    if (status !== exitCode) throw new Error(`${program} ${args.join(' ')} exited with ${status}: ${stderr}`);
    return performance.now() - start;
  });
  return median(times);
}
