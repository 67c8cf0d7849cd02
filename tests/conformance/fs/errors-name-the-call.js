// A failed call has Node's code, syscall and message in all three forms, and a bad argument throws at once.
const fs = require('node:fs');

fs.mkdirSync('dir');
fs.writeFileSync('dir/file', 'text');
fs.symlinkSync('loop', 'loop');
const failures = [
  ['readFile', 'missing'],
  ['readFile', 'dir'],
  ['readFile', 'dir/file/below'],
  ['readFile', 'dir/file/'],
  ['readFile', 'loop'],
  ['writeFile', 'missing/file', 'text'],
  ['writeFile', 'dir', 'text'],
  ['writeFile', 'dir/file', 'text', { flag: 'wx' }],
  ['stat', 'missing'],
  ['lstat', 'missing'],
  ['access', 'missing'],
  ['open', 'missing', 'r+'],
  ['truncate', 'missing'],
  ['mkdir', 'dir'],
  ['mkdir', 'missing/dir'],
  ['mkdir', 'dir/file', { recursive: true }],
  ['readdir', 'missing'],
  ['readdir', 'dir/file'],
  ['opendir', 'missing'],
  ['rmdir', 'dir'],
  ['rmdir', 'dir/file'],
  ['unlink', 'missing'],
  ['unlink', 'dir'],
  ['rm', 'dir'],
  ['rm', 'missing'],
  ['rename', 'missing', 'other'],
  ['rename', 'dir', 'dir/inside'],
  ['rename', 'dir/file', 'missing/file'],
  ['copyFile', 'missing', 'other'],
  ['copyFile', 'dir/file', 'dir/file', fs.constants.COPYFILE_EXCL],
  ['symlink', 'anything', 'dir/file'],
  ['link', 'missing', 'other'],
  ['readlink', 'dir/file'],
  ['chmod', 'missing', 0o600],
  ['utimes', 'missing', 1, 1],
  ['readFile', undefined],
  ['readFile', 'dir/file', 'nonsense'],
  ['readFile', 'dir/file', 7],
  ['readFile', 'nul\0byte'],
  ['writeFile', 'out', { not: 'text' }],
  ['writeFile', 'out', 42],
  ['appendFile', 'out', undefined],
  ['open', 'out', 'z'],
  ['rename', 'dir', null],
  ['mkdir', 'new', { recursive: 'yes' }],
];
const describe = (error) => `${error.name} ${error.message} ${JSON.stringify({ ...error })}`;

(async () => {
  for (const [name, ...args] of failures) {
    const reports = [];
    try {
      fs[`${name}Sync`](...args);
    } catch (error) {
      reports.push(describe(error));
    }
    reports.push(await new Promise((resolve) => fs[name](...args, resolve)).then(describe, describe));
    reports.push(await fs.promises[name](...args).catch(describe));
    console.log([...new Set(reports)].join('\n  '));
  }
  for (const call of [() => fs.readFile('dir/file'), () => fs.readFile('dir/file', 'utf8'), () => fs.closeSync(999)]) {
    try {
      call();
    } catch (error) {
      console.log(describe(error));
    }
  }
  fs.readFile('missing', (error, data) => console.log(error, data));
})();
