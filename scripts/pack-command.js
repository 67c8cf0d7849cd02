// Makes the npm package that holds the native command for this machine's platform.
// As a command: `node scripts/pack-command.js BINARY FOLDER`.
import { chmodSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const CHECKOUT = path.join(import.meta.dirname, '..');
const NOTICES = ['LICENSE-APACHE', 'LICENSE-MIT', 'crates/cli/THIRD-PARTY-NOTICES.txt'];

/**
 * @param {string} binary
 * @param {string} folder
 */
export function packCommand(binary, folder) {
  const { platform, arch } = process;
  const name = `@hexloop/${platform}-${arch}`;
  const main = JSON.parse(readFileSync(path.join(CHECKOUT, 'crates/wasm/npm/package.json'), 'utf8'));
  if (main.optionalDependencies[name] !== main.version)
    throw new Error(`hexloop must depend on ${name}@${main.version}`);
  const manifest = {
    name,
    version: main.version,
    description: `The hexloop command for ${platform} on ${arch}. Install hexloop, which picks the right one`,
    license: main.license,
    os: [platform],
    cpu: [arch],
    libc: platform === 'linux' ? ['glibc'] : undefined,
    // Yarn would otherwise keep it in an archive, from which it cannot be run.
    preferUnplugged: true,
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  const copy = path.join(folder, platform === 'win32' ? 'hexloop.exe' : 'hexloop');
  copyFileSync(binary, copy);
  chmodSync(copy, 0o755);
  for (const notice of NOTICES) copyFileSync(path.join(CHECKOUT, notice), path.join(folder, path.basename(notice)));
}

if (process.argv[1] === import.meta.filename) {
  const [binary, folder] = process.argv.slice(2);
  if (!folder) throw new Error('name the binary, and the folder for the package');
  packCommand(binary, folder);
}
