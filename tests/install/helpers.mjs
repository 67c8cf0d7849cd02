import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const SNIPPET = `
  require('fs').readFile(__filename, () => {
    setTimeout(() => console.log('timeout'));
    setImmediate(() => console.log({ immediate: true }));
  });`;
export const PRINTED = '{ immediate: true }\ntimeout\n';

export const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', timeout: 300_000 });

/** A folder outside the checkout, which lasts for one file of tests. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'hexloop-'));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Makes a repository of the working tree, so that changes are tested before they are committed. */
export function commitWorkingTree(repository) {
  const files = run(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(path.join(CHECKOUT, file)))) {
    cpSync(path.join(CHECKOUT, file), path.join(repository, file));
  }
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
  run(repository, 'git', ...identity, 'commit', '--quiet', '--message', 'Test');
}
