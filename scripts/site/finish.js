// Trunk's last step: adds the editor, the styles, the library and the samples, and seals the whole as a release.
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { thirdPartyNotices } from '../notices.js';
import { writeCourse } from './course.js';
import { writeLibrary } from './library.js';
import { PACKAGES_FOLDER, packPackages } from './packages.js';
import { addPreview } from './preview.js';
import { sealRelease } from './release.js';

/** The oldest browsers that the page supports. esbuild adds the prefixes that they need, such as Safari's. */
const OLDEST_BROWSERS = ['chrome123', 'firefox121', 'safari17.5'];

/** A window that holds a whole module, and no alignment, since wasm's instructions have none. */
const SMALLEST_PACKING = '--lzma2=preset=9e,dict=4MiB,pb=0,lc=4';

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error('Trunk runs this script: use ./dev build site');

const { metafile } = await build({
  entryPoints: {
    boot: 'web/boot.js',
    editor: 'web/editor/index.js',
    pictures: 'web/pictures/index.js',
    styles: 'web/styles/index.css',
    worker_loader: 'crates/wasm/worker/worker_loader.js',
  },
  outdir: site,
  bundle: true,
  format: 'esm',
  target: OLDEST_BROWSERS,
  minify: true,
  metafile: true,
});
await build({
  entryPoints: ['hexloop-web.js', 'worker.js'].map((name) => path.join(site, name)),
  outdir: site,
  allowOverwrite: true,
  minify: true,
});
const packing = process.env.TRUNK_PROFILE === 'release' ? SMALLEST_PACKING : '--fast';
execFileSync('xz', [packing, '--check=crc32', '--threads=1', 'hexloop-web_bg.wasm', 'worker_bg.wasm'], { cwd: site });
const packages = await packPackages();
writeLibrary(site, packages);
writeCourse(site);
cpSync('web/samples', path.join(site, 'samples'), { recursive: true });
sealRelease(site);
// These come after the sealing, which keeps them out of the offline copy.
addPreview(site, process.env.HEXLOOP_SITE_URL);
const packed = [...packages.values()].flatMap(({ files }) => Object.keys(files));
const othersFiles = [...Object.keys(metafile.inputs), ...packed.map((file) => `${PACKAGES_FOLDER}/${file}`)];
writeFileSync(path.join(site, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices('site', othersFiles));
for (const licence of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(licence, path.join(site, licence));
