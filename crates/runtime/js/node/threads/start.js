// The first thing that runs in a worker or a child process. It makes the library's process that thread's own.
'use strict';

const { environment } = require('../process/current.js');
const stdio = require('../stdio.js');
const mail = require('./mail.js');
const { isWorker, outlets, pidOf, processId, start } = require('./self.js');
const { beginSharing } = require('./sharing.js');

const host = binding('host');
const { write: writeToRun, exit } = host;

/** @type {(fd: 1 | 2, text: string) => void} */
function writeToOutlet(fd, text) {
  const outlet = outlets[fd];
  if (outlet && 'fd' in outlet) writeToRun(outlet.fd, text);
  else if (outlet && text !== '') mail.send(outlet.mailbox, text, 'process.stdout');
}

/** @type {(path: string) => string} */
function resolveEntry(path) {
  const commonjs = require('../modules/commonjs.js');
  try {
    return commonjs.resolve(path, new commonjs.Module(path));
  } catch (/** @type {any} */ error) {
    if (error.code !== 'MODULE_NOT_FOUND') throw error;
    throw Object.assign(new Error(`Cannot find module '${path}'`), { code: error.code, requireStack: [] });
  }
}

/** @param {ThreadStart} start */
function compileEntry({ file, code, kind = 'detect' }) {
  const { compile, kindOf, readText } = require('../modules/files.js');
  if (file === undefined) return compile(`${host.cwd}/${isWorker ? '[worker eval]' : '[eval]'}`, code ?? '', kind);
  const path = resolveEntry(file);
  // The program's own entry may be a module by the user's choice or by its syntax, on any version.
  const isProgramsEntry = path === `${host.root}/${host.fileNames()[0]}`;
  const chosen = isProgramsEntry ? binding('source').entryKind() : 'detect';
  return compile(path, readText(path) ?? '', kindOf(path, chosen), isProgramsEntry || !isWorker);
}

function runMain() {
  const own = /** @type {ThreadStart} */ (start);
  for (const name of Object.keys(environment)) delete environment[name];
  Object.assign(environment, own.env);
  host.cwd = own.cwd;
  host.write = stdio.descriptors.write = writeToOutlet;
  host.exit = (code, cause) => {
    mail.flush();
    binding('threads').meet();
    binding('threads').holdUp('exit');
    return exit(code, cause);
  };
  beginSharing();

  const process = require('../builtins/process.js');
  Object.assign(process, { pid: pidOf(processId), ppid: own.ppid, argv: [process.execPath, ...own.argv] });
  const runEntry = () => require('../modules.js').runUnit(compileEntry(own));
  if (isWorker) require('./inside-worker.js').setUp(own, runEntry);
  else require('./inside-child.js').setUp(own, runEntry);
}

module.exports = { runMain };
