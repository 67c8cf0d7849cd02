// Hexloop as people install it: outside the checkout, with nothing of the checkout left to read.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const snippet = `
  require('fs').readFile(__filename, () => {
    setTimeout(() => console.log('timeout'));
    setImmediate(() => console.log({ immediate: true }));
  });`;
const printed = '{ immediate: true }\ntimeout\n';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', timeout: 1_500_000 });

function scratchFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), 'hexloop-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('cargo install --git gives a hexloop that needs no checkout', (t) => {
  const folder = scratchFolder(t);
  // A repository of the working tree, so that changes are tested before they are committed.
  const repository = path.join(folder, path.basename(folder));
  const files = run(checkout, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(path.join(checkout, file)))) {
    cpSync(path.join(checkout, file), path.join(repository, file));
  }
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
  run(repository, 'git', ...identity, 'commit', '--quiet', '--message', 'Test');

  // The dependencies' builds are kept from one test to the next.
  const target = path.join(checkout, 'target');
  const from = ['--git', pathToFileURL(repository).href, 'hexloop', '--locked'];
  run(folder, 'cargo', 'install', '--quiet', ...from, '--root', folder, '--target-dir', target);
  rmSync(repository, { recursive: true });
  // Cargo built from a checkout of its own, named after the repository. It goes too.
  const cargoHome = process.env.CARGO_HOME ?? path.join(homedir(), '.cargo');
  for (const kind of ['checkouts', 'db']) {
    const clones = path.join(cargoHome, 'git', kind);
    const ours = readdirSync(clones).filter((name) => name.startsWith(`${path.basename(repository)}-`));
    for (const name of ours) rmSync(path.join(clones, name), { recursive: true });
  }

  writeFileSync(path.join(folder, 'snippet.js'), snippet);
  assert.equal(run(folder, path.join(folder, 'bin/hexloop'), 'run', 'snippet.js'), printed);
});

test('the packed npm tarball works in Node, and its types check', async (t) => {
  const folder = scratchFolder(t);
  const tarball = run(folder, 'npm', 'pack', '--silent', path.join(checkout, 'pkg')).trim();
  const project = path.join(folder, 'project');
  mkdirSync(project);
  writeFileSync(path.join(project, 'package.json'), '{ "type": "module" }');
  run(project, 'npm', 'install', '--silent', '--offline', path.join(folder, tarball));

  writeFileSync(
    path.join(project, 'use.ts'),
    `import { run } from 'hexloop';
    export const code: number = (await run('1', { node: 22, limits: { statements: 5 } })).exitCode;
    // @ts-expect-error Node 12 is not modelled.
    await run('1', { node: 12 });`,
  );
  run(project, path.join(checkout, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'node20', 'use.ts');

  writeFileSync(path.join(project, 'use.js'), "export * from 'hexloop';");
  const hexloop = await import(pathToFileURL(path.join(project, 'use.js')));
  assert.equal((await hexloop.run(snippet)).stdout, printed);
  const files = { 'a.mjs': "import { n } from './b.mjs'; console.log(n);", 'b.mjs': 'export const n = 5;' };
  assert.equal((await hexloop.run(files, { node: 20 })).stdout, '5\n');

  const race = 'setTimeout(console.log, 0, 1); setImmediate(console.log, 2);';
  const { complete, outcomes } = await hexloop.explore(race);
  assert.deepEqual([complete, ...outcomes.map((outcome) => outcome.stdout)], [true, '1\n2\n', '2\n1\n']);
  assert.equal((await hexloop.run(race, { schedule: outcomes[1].schedule })).stdout, '2\n1\n');
  assert.match(await hexloop.link(race, { site: 'https://example.test/' }), /^https:\/\/example\.test\/#v1=[\w-]+$/);

  const forgetful = 'const get = async () => ({ n: Math.random() });\nconsole.log(get().n);';
  const { findings, caveats } = await hexloop.explore(forgetful);
  assert.deepEqual([findings[0].kind, findings[0].line, caveats[0].kind], ['missingAwait', 2, 'randomValues']);
  assert.deepEqual((await hexloop.run(forgetful)).caveats, caveats);

  const { exitCode, stopped } = await hexloop.run('while (true) {}', { limits: { statements: 100 } });
  assert.deepEqual([exitCode, stopped.includes('100 statements')], [125, true]);
  await assert.rejects(hexloop.run('1', { node: 12 }), /Node 12 is not modelled/);
  await assert.rejects(hexloop.run('1', { limits: { steps: 1 } }), /no option or limit called steps/);
  await assert.rejects(hexloop.run('1', { schedule: 's1AAAA' }), /damaged/);
  await assert.rejects(hexloop.run(5), /must be a string/);
});
