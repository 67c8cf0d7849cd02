// The repository on other people's systems.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { CHECKOUT, commitWorkingTree, run, scratchFolder } from './helpers.mjs';

const folder = scratchFolder();
const read = (file) => readFileSync(path.join(CHECKOUT, file), 'utf8');

test('./dev runs in a clone that asks for CRLF, as Git for Windows does', () => {
  commitWorkingTree(path.join(folder, 'origin'));
  run(folder, 'git', 'clone', '--quiet', '--config', 'core.autocrlf=true', 'origin', 'clone');
  assert.match(run(path.join(folder, 'clone'), './dev', 'help'), /\.\/dev test/);
});

test('Chrome is found where macOS keeps it', () => {
  const chrome = path.join(folder, 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
  mkdirSync(path.dirname(chrome), { recursive: true });
  writeFileSync(chrome, '', { mode: 0o755 });
  // The script's PATH holds `head`, and no browser.
  const script = `source scripts/setup.sh; unset CHROME_PATH; ln -s "$(command -v head)" "$1"
    HOME=$1 PATH=$1 find_browser; echo "$CHROME_PATH"`;
  assert.equal(run(CHECKOUT, 'bash', '-c', script, 'bash', folder), `${chrome}\n`);
});

test("rquickjs cannot change version, since introspect.rs mirrors its engine's private structs", () => {
  const { packages } = JSON.parse(run(CHECKOUT, 'cargo', 'metadata', '--no-deps', '--format-version=1'));
  const { dependencies } = packages.find(({ name }) => name === 'hexloop-runtime');
  for (const crate of ['rquickjs', 'rquickjs-core', 'rquickjs-sys']) {
    const linked = dependencies.filter(({ name, kind }) => name === crate && kind === null);
    assert.notEqual(linked.length, 0, `${crate} is a direct dependency`);
    for (const { req } of linked) assert.match(req, /^=\d+\.\d+\.\d+$/, crate);
  }
});

test('each `cargo install` of Hexloop in the manual has --locked', () => {
  const pages = run(CHECKOUT, 'git', 'ls-files', '*.md').trim().split('\n');
  const commands = pages.flatMap((page) => read(page).match(/cargo install --[^#`\n]*/g) ?? []);
  assert.notEqual(commands.length, 0);
  for (const command of commands) assert.match(command, /--locked/);
});

test('the workflows use no action that runs on Node 20, which GitHub has deprecated', () => {
  const firstOnNode24 = {
    'actions/cache': 5,
    'actions/checkout': 5,
    'actions/configure-pages': 6,
    'actions/deploy-pages': 5,
    'actions/download-artifact': 7,
    'actions/setup-node': 5,
    'actions/upload-artifact': 6,
    'actions/upload-pages-artifact': 5,
    'mamba-org/setup-micromamba': 3,
  };
  const workflows = read('.github/workflows/pages.yml') + read('.github/workflows/release.yml');
  const actions = [...workflows.matchAll(/uses: (\S+)@v(\d+)/g)];
  assert.notEqual(actions.length, 0);
  for (const [, action, major] of actions) assert.ok(Number(major) >= firstOnNode24[action], action);
});
