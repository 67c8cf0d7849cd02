// `npx hexloop`, installed from packed tarballs into a project with TypeScript and express.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { packCommand } from '../../scripts/pack-command.js';
import { CHECKOUT, PRINTED, SNIPPET, run, scratchFolder } from './helpers.mjs';

/** The debug build serves, since `cli.test.mjs` tries a release build. */
const BINARY =
  process.env.HEXLOOP_BINARY ?? path.resolve(CHECKOUT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/hexloop');
const PATIENT = '--limit real-millis=60000';

const folder = scratchFolder();
const project = path.join(folder, 'shop');
const modules = path.join(project, 'node_modules');
const launcher = path.join(modules, '.bin/hexloop');

// Offline, npx can only take the command that the project has.
const env = { ...process.env, npm_config_offline: 'true', NODE_TEST_CONTEXT: undefined };
const shell = (line, input) => spawnSync(line, { cwd: project, shell: true, encoding: 'utf8', env, input });
const pack = (from) => path.join(folder, run(folder, 'npm', 'pack', '--silent', from).trim());

packCommand(BINARY, path.join(folder, 'command'));
cpSync(path.join(CHECKOUT, 'tests/fixtures/shop'), project, { recursive: true });
run(
  project,
  'npm',
  'install',
  '--silent',
  '--offline',
  pack(path.join(CHECKOUT, 'pkg')),
  pack(path.join(folder, 'command')),
);
const isPlainPackage = (file) => !path.basename(file).startsWith('.') && !/(rxjs|lodash)$/.test(file);
cpSync(path.join(CHECKOUT, 'page-packages/node_modules'), modules, { recursive: true, filter: isPlainPackage });

test('it passes on arguments, input, output and the exit code', () => {
  const { stdout, status } = shell('npx hexloop run - --module commonjs', `${SNIPPET} process.exitCode = 3;`);
  assert.deepEqual([stdout, status], [PRINTED, 3]);
});

test("it finds a race in an express project, and tells it in the project's own lines", () => {
  assert.equal(shell(`npx hexloop run test/order.test.ts ${PATIENT}`).status, 0);

  const { stdout, status } = shell(`npx hexloop check test/order.test.ts --time 120 ${PATIENT}`);
  assert.equal(status, 1, stdout);
  assert.match(stdout, /the last lamp is sold once/);
  assert.doesNotMatch(stdout, /node_modules/);
  const source = readFileSync(path.join(project, 'src/stock.ts'), 'utf8').split('\n');
  for (const call of ['await readFile', 'await writeFile']) {
    const line = source.findIndex((text) => text.includes(call)) + 1;
    assert.match(stdout, new RegExp(`line ${line} of src/stock.ts`));
  }

  const [, replay] = /Replay it: (npx hexloop run .*)/.exec(stdout);
  const replayed = shell(replay);
  assert.equal(replayed.status, 1);
  assert.match(replayed.stdout, /201,\s+\+\s+201/);
});

test('a signal that ends it reaches the command', async () => {
  // The command waits for the end of its input, and holds the other pipes open while it lives.
  const command = spawn(launcher, ['run', '-'], { cwd: project });
  // More than a pipe holds, so the write ends only once the command has begun to read.
  await new Promise((resolve) => command.stdin.write(' '.repeat(500_000), resolve));
  command.kill('SIGTERM');
  assert.deepEqual(await once(command, 'close'), [null, 'SIGTERM']);
});

test('without the package for this platform, it says how to get that', () => {
  renameSync(path.join(modules, '@hexloop'), path.join(folder, 'aside'));
  const { stderr, status } = spawnSync(launcher, ['--version'], { encoding: 'utf8' });
  renameSync(path.join(folder, 'aside'), path.join(modules, '@hexloop'));
  assert.equal(status, 125);
  assert.match(stderr, /^hexloop: the package @hexloop\/.* is not installed. Install hexloop again/);
});

test('the command and its packages have one version, and a release builds one for each platform', () => {
  const { version, optionalDependencies } = JSON.parse(
    readFileSync(path.join(modules, 'hexloop/package.json'), 'utf8'),
  );
  assert.equal(run(project, launcher, '--version'), `hexloop ${version}\n`);
  assert.deepEqual([...new Set(Object.values(optionalDependencies))], [version]);
  const [, runners] = /os: \[(.*)\]/.exec(readFileSync(path.join(CHECKOUT, '.github/workflows/release.yml'), 'utf8'));
  assert.equal(runners.split(',').length, Object.keys(optionalDependencies).length);
});
