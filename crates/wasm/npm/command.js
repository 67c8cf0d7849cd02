#!/usr/bin/env node
// `npx hexloop`: starts the native command from this platform's package, which npm installs as an optional dependency.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';

const STOPPED_EXIT_CODE = 125;

const require = createRequire(import.meta.url);
const platform = `${process.platform}-${process.arch}`;
const packageName = `@hexloop/${platform}`;

/** @type {(message: string) => never} */
function stop(message) {
  console.error(`hexloop: ${message}`);
  process.exit(STOPPED_EXIT_CODE);
}

function findBinary() {
  const { version, optionalDependencies } = require('./package.json');
  if (!(packageName in optionalDependencies)) {
    stop(`there is no ready command for ${platform}. Build one with cargo, as the project's docs/cli.md says.`);
  }
  let manifest;
  try {
    manifest = require(`${packageName}/package.json`);
  } catch {
    stop(
      `the package ${packageName}, which holds the command, is not installed. Install hexloop again on this machine, ` +
        'without --omit=optional. On Linux it needs glibc.',
    );
  }
  if (manifest.version !== version) {
    stop(`${packageName} is at ${manifest.version}, and hexloop at ${version}. Install hexloop again.`);
  }
  return require.resolve(`${packageName}/${process.platform === 'win32' ? 'hexloop.exe' : 'hexloop'}`);
}

// Under npx or an npm script, `hexloop` is not on the shell's own PATH, so a command that is printed needs `npx`.
const env = process.env.npm_execpath ? { ...process.env, HEXLOOP_LAUNCHED_BY_NPM: '1' } : process.env;
const command = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit', env });

// The terminal sends Ctrl-C to the command too, which may still have a report to print.
process.on('SIGINT', () => {});
for (const signal of /** @type {const} */ (['SIGTERM', 'SIGHUP'])) process.on(signal, () => command.kill(signal));

command.on('error', (error) => stop(`cannot start the command in ${packageName}: ${error.message}`));
command.on('exit', (code, signal) => {
  if (!signal) process.exit(code);
  process.removeAllListeners(signal);
  // Node ignores a few signals, such as SIGPIPE, and then ends with this code.
  process.exitCode = STOPPED_EXIT_CODE;
  process.kill(process.pid, signal);
});
