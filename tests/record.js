#!/usr/bin/env node
// Records what real Node prints for a case, into the JSON file beside it.
'use strict';

const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');

const USAGE = `Usage: node tests/record.js [--runs N] [--site URL] [--only PREFIX] FILE...

Runs each FILE (JavaScript or TypeScript) N times on every Node in HEXLOOP_NODES (binaries separated by
"${path.delimiter}"; default: the node on PATH), and writes the outcomes to the .json file beside it. What that file
holds for other versions is kept. N defaults to the file's own count, or to 4 for a new case.
A version's stderr is recorded too, if it is the same in every run.
With --site, \`fetch\` resolves relative addresses against URL, as it does on the page.
With --only, just the lines of stdout that start with PREFIX are kept. The recording remembers it.`;
const DEFAULT_RUNS = 4;
const TIMEOUT_SECONDS = 30;

/** @typedef {{ stdout: string, exitCode: number, seen: Record<string, number> }} Outcome */
/** @typedef {{ runs: number, outcomes: Outcome[], stderr: Record<string, string>, only?: string }} Recording */
/** @typedef {{ runs?: number, site?: string, only?: string }} Options */
/** @typedef {{ binary: string, major: string }} RealNode */

/** @returns {RealNode[]} */
function findNodes() {
  const binaries = (process.env.HEXLOOP_NODES || 'node').split(path.delimiter).filter(Boolean);
  const nodes = binaries.map((name) => {
    const [binary, version] = JSON.parse(
      execFileSync(name, ['-p', 'JSON.stringify([process.execPath, process.versions.node])'], { encoding: 'utf8' }),
    );
    return { binary, major: version.split('.')[0] };
  });
  const repeated = nodes.find((node, index) => nodes.findIndex((other) => other.major === node.major) !== index);
  if (repeated) throw new Error(`HEXLOOP_NODES lists Node ${repeated.major} twice`);
  return nodes;
}

/**
 * Runs a copy of the file alone in a fresh folder.
 * @param {RealNode} node
 * @param {string} file
 * @param {string | undefined} site
 */
function runOnce(node, file, site) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hexloop-record-')));
  try {
    const name = path.basename(file);
    fs.copyFileSync(file, path.join(folder, name));
    const origin = `globalThis[Symbol.for('undici.globalOrigin.1')] = new URL(${JSON.stringify(site)});`;
    if (site) fs.writeFileSync(path.join(folder, 'origin.cjs'), origin);
    const args = site ? ['-r', './origin.cjs', name] : [name];
    const { error, pid, signal, status, stdout, stderr } = spawnSync(node.binary, args, {
      cwd: folder,
      env: { PATH: process.env.PATH, TZ: 'UTC', LANG: 'en_US.UTF-8' },
      stdio: ['ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      timeout: TIMEOUT_SECONDS * 1000,
      killSignal: 'SIGKILL',
    });
    if (status !== null && !error) {
      const portable = stderr.replaceAll(folder, '/app').replaceAll(`(node:${pid})`, '(node:1)');
      return { stdout, stderr: portable, exitCode: status };
    }
    const timedOut = error && 'code' in error && error.code === 'ETIMEDOUT';
    const cause = timedOut ? `still running after ${TIMEOUT_SECONDS} s` : (error?.message ?? `ended by ${signal}`);
    throw new Error(`${file} on Node ${node.major}: ${cause}`);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * @param {string} target
 * @returns {Recording | undefined}
 */
function readRecording(target) {
  if (!fs.existsSync(target)) return undefined;
  try {
    const { runs, outcomes, stderr = {}, only } = JSON.parse(fs.readFileSync(target, 'utf8'));
    if (Number.isInteger(runs) && Array.isArray(outcomes)) return { runs, outcomes, stderr, only };
  } catch {
    // Reported below, like any other file of the wrong shape.
  }
  throw new Error(`${target} is there but is not a recording, so it was left alone`);
}

/** @type {(recording: Recording) => string} */
function formatRecording({ runs, outcomes, stderr, only }) {
  const lines = outcomes.map(({ stdout, exitCode, seen }) => {
    const counts = Object.entries(seen).map(([major, count]) => `"${major}": ${count}`);
    return `  {"stdout": ${JSON.stringify(stdout)}, "exitCode": ${exitCode}, "seen": {${counts.join(', ')}}}`;
  });
  const reports = Object.entries(stderr).map(([major, text]) => `  "${major}": ${JSON.stringify(text)}`);
  const stderrField = reports.length === 0 ? '' : `, "stderr": {\n${reports.join(',\n')}\n}`;
  const onlyField = only ? `"only": ${JSON.stringify(only)}, ` : '';
  return `{"runs": ${runs}, ${onlyField}"outcomes": [\n${lines.join(',\n')}\n]${stderrField}}\n`;
}

/**
 * @param {string} file
 * @param {RealNode[]} nodes
 * @param {Options} options
 */
function record(file, nodes, options) {
  if (!/\.[cm]?[jt]s$/.test(file)) throw new Error(`${file} is not a JavaScript or TypeScript file`);
  const target = file.replace(/\.[cm]?[jt]s$/, '.json');
  const earlier = readRecording(target);
  const runs = options.runs ?? earlier?.runs ?? DEFAULT_RUNS;
  const only = options.only ?? earlier?.only ?? '';

  for (const { seen } of earlier?.outcomes ?? []) for (const { major } of nodes) delete seen[major];
  const outcomes = earlier?.outcomes.filter(({ seen }) => Object.keys(seen).length > 0) ?? [];
  if (outcomes.length > 0 && runs !== earlier?.runs) {
    throw new Error(`${target} holds ${earlier?.runs} runs of other versions: use that count, or delete the file`);
  }

  const stderrByVersion = earlier?.stderr ?? {};
  for (const node of nodes) {
    /** @type {Set<string>} */
    const stderrs = new Set();
    for (let run = 0; run < runs; run++) {
      const { stdout: all, stderr, exitCode } = runOnce(node, file, options.site);
      const stdout = all
        .split(/(?<=\n)/)
        .filter((line) => line.startsWith(only))
        .join('');
      stderrs.add(stderr);
      const known = outcomes.find((outcome) => outcome.stdout === stdout && outcome.exitCode === exitCode);
      if (known) known.seen[node.major] = (known.seen[node.major] ?? 0) + 1;
      else outcomes.push({ stdout, exitCode, seen: { [node.major]: 1 } });
    }
    const [stderr] = stderrs;
    if (stderrs.size === 1 && stderr !== '') stderrByVersion[node.major] = stderr;
    else delete stderrByVersion[node.major];
  }

  /** @type {(outcome: Outcome) => number} */
  const total = ({ seen }) => Object.values(seen).reduce((sum, count) => sum + count);
  outcomes.sort((a, b) => total(b) - total(a));
  fs.writeFileSync(target, formatRecording({ runs, outcomes, stderr: stderrByVersion, only }));
  console.log(target);
  for (const { exitCode, seen } of outcomes) console.log(`  exit ${exitCode}, seen ${JSON.stringify(seen)}`);
}

function main() {
  const { values, positionals: files } = parseArgs({
    options: {
      runs: { type: 'string' },
      site: { type: 'string' },
      only: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  if (files.length === 0) throw new Error(`no file given\n\n${USAGE}`);
  if (values.runs !== undefined && !/^[1-9]\d*$/.test(values.runs)) {
    throw new Error(`--runs takes a whole number from 1, not "${values.runs}"`);
  }
  const nodes = findNodes();
  const runs = values.runs === undefined ? undefined : Number(values.runs);
  for (const file of files) record(file, nodes, { ...values, runs });
}

try {
  main();
} catch (error) {
  console.error(`record: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
