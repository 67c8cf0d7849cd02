// Trunk's last step: adds the editor, the styles, the library and the samples, and seals the whole as a release.
import { cpSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { writeLibrary } from './library.js';
import { sealRelease } from './release.js';

/** The oldest browsers that the page supports. esbuild adds the prefixes that they need, such as Safari's. */
const OLDEST_BROWSERS = ['chrome123', 'firefox121', 'safari17.5'];

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error('Trunk runs this script: use ./dev build site');

await build({
  entryPoints: { editor: 'web/editor/index.js', styles: 'web/styles/index.css' },
  outdir: site,
  bundle: true,
  format: 'esm',
  target: OLDEST_BROWSERS,
  minify: true,
});
await build({
  entryPoints: ['hexloop-web.js', 'worker.js', 'worker_loader.js'].map((name) => path.join(site, name)),
  outdir: site,
  allowOverwrite: true,
  minify: true,
});
writeLibrary(site);
cpSync('web/samples', path.join(site, 'samples'), { recursive: true });
sealRelease(site);
