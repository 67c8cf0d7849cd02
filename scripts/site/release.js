// Moves a release's files into a folder that is named after their contents. An address then always means the same
// bytes, so no cache can pair the scripts of one release with the wasm of another.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** People, snippets and the pages of other releases know these by their addresses, so they stay at the top. */
const FIXED_ADDRESSES = ['index.html', 'recover.js', 'samples'];
/** Many visitors need neither the browser's library nor a package, so the service worker does not fetch them ahead. */
const KEPT_ON_FIRST_USE = /\/(library-browser|package-.*)\.json$/;

/**
 * Every file under a folder, as an address relative to it.
 * @param {string} folder
 */
function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
    .sort();
}

/**
 * Turns a flat folder of built files into the site, with its service worker.
 * @param {string} site
 */
export function sealRelease(site) {
  const serviceWorker = readFileSync('web/offline/service-worker.js', 'utf8');
  const hash = createHash('sha256').update(serviceWorker);
  for (const file of filesIn(site)) hash.update(file).update(readFileSync(path.join(site, file)));
  const folder = `release-${hash.digest('hex').slice(0, 16)}`;

  const moving = readdirSync(site).filter((name) => !FIXED_ADDRESSES.includes(name));
  mkdirSync(path.join(site, folder));
  for (const name of moving) renameSync(path.join(site, name), path.join(site, folder, name));
  const page = path.join(site, 'index.html');
  writeFileSync(page, readFileSync(page, 'utf8').replaceAll('"RELEASE/', `"${folder}/`));

  const release = { folder, files: filesIn(site).filter((file) => !KEPT_ON_FIRST_USE.test(file)) };
  writeFileSync(path.join(site, 'service-worker.js'), `const RELEASE = ${JSON.stringify(release)};\n${serviceWorker}`);
}
