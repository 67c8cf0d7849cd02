// The command as people install it: built from nothing, with no checkout left to read.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CHECKOUT, PRINTED, SNIPPET, commitWorkingTree, run, scratchFolder } from './helpers.mjs';

const folder = scratchFolder();

/** Cargo builds from a clone of its own, named after the repository. */
function removeCargosClones(repository) {
  const cargoHome = process.env.CARGO_HOME ?? path.join(homedir(), '.cargo');
  for (const kind of ['checkouts', 'db']) {
    const clones = path.join(cargoHome, 'git', kind);
    const ours = readdirSync(clones).filter((name) => name.startsWith(`${path.basename(repository)}-`));
    for (const name of ours) rmSync(path.join(clones, name), { recursive: true });
  }
}

test('cargo install --git gives a hexloop that needs no checkout', () => {
  const repository = path.join(folder, path.basename(folder));
  commitWorkingTree(repository);

  // In a target folder that has been used before, cargo takes an earlier build for this one and compiles nothing.
  const from = ['--git', pathToFileURL(repository).href, 'hexloop', '--locked'];
  const to = ['--root', folder, '--target-dir', path.join(folder, 'target')];
  const install = spawnSync('cargo', ['install', '--color=never', ...from, ...to], { cwd: folder, encoding: 'utf8' });
  assert.equal(install.status, 0, install.stderr);
  assert.match(install.stderr, /Compiling hexloop-runtime /);
  assert.match(install.stderr, /Compiling hexloop /);
  rmSync(repository, { recursive: true });
  rmSync(path.join(folder, 'target'), { recursive: true });
  removeCargosClones(repository);

  const hexloop = path.join(folder, 'bin/hexloop');
  writeFileSync(path.join(folder, 'snippet.js'), SNIPPET);
  assert.equal(run(folder, hexloop, 'run', 'snippet.js'), PRINTED);
  assert.match(run(folder, hexloop, 'licenses'), /quickjs\n[^=]*Fabrice Bellard/);
});

test("the command's licence notices are those of its dependencies", () => {
  const kept = readFileSync(path.join(CHECKOUT, 'crates/cli/THIRD-PARTY-NOTICES.txt'), 'utf8');
  assert.ok(kept === run(CHECKOUT, 'node', 'scripts/notices.js', 'cli'), 'they are out of date: ./dev build notices');
});
