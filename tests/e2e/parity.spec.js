// The npm package in a page gives the very trace that the native binary gives.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { startServer } from './server.js';

const CORPUS = 'tests/conformance';
const VERSIONS = [24, 18, 26, 20, 10, 22];
const REAL_MILLIS = 120_000;
// A few cases loop for a hundred thousand steps, which take long to carry and show nothing new.
const STEPS = 10_000;

function nativeTrace(name, source, node) {
  const folder = mkdtempSync(path.join(tmpdir(), 'hexloop-'));
  writeFileSync(path.join(folder, name), source);
  const limits = [`--limit=real-millis=${REAL_MILLIS}`, `--limit=trace-steps=${STEPS}`];
  const args = ['trace', '--json', path.join(folder, name), `--node=${node}`, ...limits];
  const { stdout } = spawnSync('target/debug/hexloop', args, { encoding: 'utf8', maxBuffer: 1 << 28 });
  rmSync(folder, { recursive: true });
  const { format, caveats, ...trace } = JSON.parse(stdout);
  return JSON.stringify(trace);
}

/** A diff of two whole traces takes minutes. */
function aroundFirstDifference(first, second) {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return [first, second].map((text) => text.slice(Math.max(0, at - 200), at + 200));
}

let server;
test.beforeAll(async () => (server = await startServer('pkg')));
test.afterAll(() => server.close());

for (const group of readdirSync(CORPUS, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  test(`native and wasm give the same traces for ${group.name}`, async ({ page }) => {
    test.slow();
    await page.goto(`${server.url}package.json`);
    const names = readdirSync(path.join(CORPUS, group.name)).filter((name) => /\.[cm]?[jt]s$/.test(name));
    expect(names).not.toEqual([]);
    for (const [index, name] of names.entries()) {
      const source = readFileSync(path.join(CORPUS, group.name, name), 'utf8');
      const node = VERSIONS[index % VERSIONS.length];
      const wasm = await page.evaluate(
        async ([files, options]) =>
          JSON.stringify((await (await import(new URL('index.js', location.href))).run(files, options)).trace),
        [{ [name]: source }, { node, trace: true, limits: { realMillis: REAL_MILLIS, traceSteps: STEPS } }],
      );
      // A browser's stack is smaller, and the trace says when it has run out.
      if (JSON.parse(wasm).notes.some((note) => note.shallowStack)) continue;
      const native = nativeTrace(name, source, node);
      const [ofWasm, ofNative] = aroundFirstDifference(wasm, native);
      expect.soft(ofWasm, `${name} on Node ${node}`).toBe(ofNative);
    }
  });
}
