// Records what real Chromium prints for each case, in NAME.json beside it. See docs/testing.md.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { runInChromium } from './pages.js';

const QUIET_MS = 200;

/** @typedef {{ stdout: string, exitCode?: number, seen: Record<string, number> }} Outcome */

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '10' }, tabs: { type: 'string', default: '2' } },
});
const runs = Number(values.runs);
if (files.length === 0 || !(runs > 0)) {
  console.error('usage: node tests/chromium/record.js [--runs N] [--tabs N] CASE.js|CASE.html…');
  process.exit(2);
}

/** @param {string} file */
function readCase(file) {
  const source = readFileSync(file, 'utf8');
  const path = file.replace(/\.\w+$/, '.json');
  /** @type {{ runs: number, clicks?: string[], outcomes: Outcome[] }} */
  const record = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : { runs, outcomes: [] };
  const notes = (source.split('\n')[1] ?? '').replace('-->', '').split('click:').slice(1);
  const clicks = notes.length > 0 ? notes.map((note) => note.trim().replace(/,$/, '')) : (record.clicks ?? []);
  return { source, isMarkup: file.endsWith('.html'), clicks, path, record };
}

/**
 * Replaces Chromium's counts, and keeps those of Node.
 * @type {(test: ReturnType<typeof readCase>, printed: string[]) => void}
 */
function save({ path, record, clicks }, printed) {
  for (const { seen } of record.outcomes) delete seen.chromium;
  const outcomes = record.outcomes.filter(({ seen }) => Object.keys(seen).length > 0);
  const head = { runs: outcomes.length > 0 ? record.runs : runs, clicks: clicks.length > 0 ? clicks : undefined };
  for (const stdout of new Set(printed)) {
    const chromium = printed.filter((other) => other === stdout).length;
    const known = outcomes.find((outcome) => outcome.stdout === stdout && !outcome.exitCode);
    if (known) known.seen.chromium = chromium;
    else outcomes.push({ stdout, exitCode: 0, seen: { chromium } });
  }
  const lines = outcomes.map((outcome) => `  ${JSON.stringify(outcome)}`).join(',\n');
  writeFileSync(path, `${JSON.stringify(head).slice(0, -1)}, "outcomes": [\n${lines}\n]}\n`);
  console.log(`${path}: ${new Set(printed).size} outcome(s) in Chromium`);
}

const cases = files.map(readCase);
const repeated = cases.flatMap((test) => Array(runs).fill(test));
const printed = await runInChromium(repeated, { quietMs: QUIET_MS, tabs: Number(values.tabs) });
cases.forEach((test, index) => save(test, printed.slice(index * runs, (index + 1) * runs)));
