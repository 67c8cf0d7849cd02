// Directories, links and attributes behave as on Linux, and a recursive listing has each version's order.
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');

console.log(fs.mkdirSync('site/css/vendor', { recursive: true }), fs.mkdirSync('site/css', { recursive: true }));
fs.mkdirSync('site/js');
for (const file of ['index.html', 'css/main.css', 'css/vendor/reset.css', 'js/app.js']) {
  fs.writeFileSync(path.join('site', file), `é ${file}\n`);
}
console.log(fs.readdirSync('site'), fs.readdirSync('site', { recursive: true }));
console.log(fs.readdirSync('./site/css', { withFileTypes: true }));

fs.symlinkSync('css/main.css', 'site/style');
fs.linkSync('site/index.html', 'site/home.html');
fs.appendFileSync('site/home.html', Buffer.from('shared'));
console.log(fs.readlinkSync('site/style'), path.relative('.', fs.realpathSync('site/js/../style')));
console.log(fs.lstatSync('site/style').isSymbolicLink(), fs.statSync('site/style').isFile());
console.log(fs.readFileSync('site/index.html'), fs.readFileSync('site/index.html', 'base64'));

fs.chmodSync('site/index.html', '600');
fs.utimesSync('site/index.html', 1, new Date(86400000));
const { size, nlink, mode, atimeMs, mtime } = fs.statSync('site/index.html');
console.log(size, nlink, mode.toString(8), atimeMs, mtime);
console.log(fs.existsSync('site/js'), fs.existsSync('nothing'), fs.statSync('nothing', { throwIfNoEntry: false }));

(async () => {
  fs.unlinkSync('site/style');
  console.log(await fs.promises.readdir('site', { recursive: true }));
  console.log(await promisify(fs.exists)('site'), await promisify(fs.readdir)('site/js'));
  await fs.promises.cp('site', 'backup/site', { recursive: true });
  await fs.promises.rename('backup/site/css', 'backup/styles');
  await fs.promises.rm('site', { recursive: true });
  const names = [];
  for await (const entry of await fs.promises.opendir('backup/styles')) names.push([entry.name, entry.isDirectory()]);
  console.log(names.sort(), fs.existsSync('site'), fs.readFileSync('backup/styles/vendor/reset.css', 'utf8'));
  const scratch = await fs.promises.mkdtemp('scratch-');
  console.log(/^scratch-\w{6}$/.test(scratch), await fs.promises.rmdir(scratch));
})();
