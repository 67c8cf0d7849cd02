// The packed npm package, installed in a project outside the checkout, with and without a bundler.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { createServer } from 'vite';
import { launchOptions } from '../../scripts/chromium.js';
import { CHECKOUT, PRINTED, SNIPPET, run, scratchFolder } from './helpers.mjs';

const folder = scratchFolder();
const project = path.join(folder, 'project');
const write = (name, text) => writeFileSync(path.join(project, name), text);
const PREDICTION = `run(${JSON.stringify(SNIPPET)}).then(({ stdout }) => stdout)`;

const tarball = run(folder, 'npm', 'pack', '--silent', path.join(CHECKOUT, 'pkg')).trim();
mkdirSync(project);
write('package.json', '{ "type": "module" }');
run(project, 'npm', 'install', '--silent', '--offline', path.join(folder, tarball));

test('a program written against the first release works', () => {
  cpSync(path.join(CHECKOUT, 'tests/install/first-release.mjs'), path.join(project, 'first-release.js'));
  assert.equal(run(project, 'node', 'first-release.js'), 'done\n');
});

test('it gives findings and caveats', async () => {
  write('use.js', "export * from 'hexloop';");
  const hexloop = await import(pathToFileURL(path.join(project, 'use.js')));
  const forgetful = 'const get = async () => ({ n: Math.random() });\nconsole.log(get().n);';
  const { findings, caveats } = await hexloop.explore(forgetful);
  assert.deepEqual([findings[0].kind, findings[0].line, caveats[0].kind], ['missingAwait', 2, 'randomValues']);
  assert.deepEqual((await hexloop.run(forgetful)).caveats, caveats);
});

test("it runs on the browser's loop, with clicks", async () => {
  write('use.js', "export * from 'hexloop';");
  const hexloop = await import(pathToFileURL(path.join(project, 'use.js')));
  const code = "document.body.onclick = () => console.log('click');";
  assert.equal((await hexloop.run(code, { browser: true, clicks: ['body'] })).stdout, 'click\n');
  await assert.rejects(hexloop.check(code, { clicks: ['#typo'] }), /#typo/);
});

test('it finds a failure, which its token replays', async () => {
  write('use.js', "export * from 'hexloop';");
  const hexloop = await import(pathToFileURL(path.join(project, 'use.js')));
  const code = `let isDone = false;
    const query = () => setTimeout(() => (isDone = true), 5);
    query();
    setTimeout(() => require('assert').strictEqual(isDone, true), 5);`;
  assert.equal((await hexloop.check(code, { runs: 20 })).failure, null);
  const { failure } = await hexloop.check(code, { io: ['query'], seed: 7, time: 60 });
  assert.equal(failure.label, 'fails: false !== true');
  assert.equal((await hexloop.run(code, { schedule: failure.schedule })).exitCode, 1);
  await assert.rejects(hexloop.check(code, { time: 'long' }), /number of seconds/);
});

test('it gives the state at a step', async () => {
  write('use.js', "export * from 'hexloop';");
  const hexloop = await import(pathToFileURL(path.join(project, 'use.js')));
  const code = 'const list = [1];\nPromise.resolve(list);\nconsole.log(list);';
  const [{ step }] = (await hexloop.run(code, { trace: true })).trace.output;
  assert.deepEqual(await hexloop.state(code, { step }), {
    stack: [{ name: 'main.js', line: 3 }],
    variables: [{ name: 'list', value: '[ 1 ]' }],
    promises: [{ state: 'fulfilled', value: '[ 1 ]' }],
    caveats: [],
  });
  await assert.rejects(hexloop.state(code, { step: 5000 }), /there is no step 5000/);
  await assert.rejects(hexloop.state(code), /whole number/);
});

test('its types check', () => {
  write(
    'use.ts',
    `import { run, useWasm } from 'hexloop';
    useWasm(new URL('https://example.test/engine.wasm'));
    export const code: number = (await run('1', { node: 22, limits: { statements: 5 } })).exitCode;
    // @ts-expect-error Node 12 is not modelled.
    await run('1', { node: 12 });`,
  );
  run(project, path.join(CHECKOUT, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'node20', 'use.ts');
});

test('it holds the notices of its dependencies', () => {
  const notices = readFileSync(path.join(project, 'node_modules/hexloop/THIRD-PARTY-NOTICES.txt'), 'utf8');
  assert.match(notices, /quickjs\n[^=]*Fabrice Bellard/);
  assert.match(notices, /oxc_parser/);
});

for (const [format, bundle] of Object.entries({ esm: 'bundle.mjs', cjs: 'bundle.cjs' })) {
  test(`esbuild bundles it for Node as ${format}`, async () => {
    write('tool.js', `import { run } from 'hexloop'; ${PREDICTION}.then((text) => process.stdout.write(text));`);
    const outfile = path.join(folder, bundle);
    await build({ entryPoints: [path.join(project, 'tool.js')], outfile, bundle: true, platform: 'node', format });
    assert.equal(run(folder, 'node', bundle), PRINTED);
  });
}

test("it works under Vite's dev server, with no setting and with the address of its wasm", async (t) => {
  const show = `const pre = document.createElement('pre'); pre.append(await ${PREDICTION}); document.body.append(pre);`;
  write('index.html', `<script type="module">import { run } from 'hexloop'; ${show}</script>`);
  write(
    'address.html',
    `<script type="module">import { run, useWasm } from 'hexloop';
    import address from 'hexloop/engine.wasm?url'; useWasm(address); ${show}</script>`,
  );
  const vite = await createServer({ root: project, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  t.after(() => vite.close());
  await vite.listen();
  const browser = await chromium.launch(launchOptions);
  t.after(() => browser.close());

  for (const [name, source] of Object.entries({ 'index.html': /base64/, 'address.html': /\.wasm$/ })) {
    const page = await browser.newPage();
    const engines = [];
    page.on('request', (request) => /base64|\.wasm$/.test(request.url()) && engines.push(request.url()));
    await page.goto(vite.resolvedUrls.local[0] + name);
    assert.equal(await page.locator('pre').textContent({ timeout: 60_000 }), PRINTED);
    for (const address of engines) assert.match(address, source);
  }
});
