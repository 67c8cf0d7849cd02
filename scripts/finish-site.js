// Trunk's last step: bundles the editor and the styles, splits the engine, and writes the samples and the service worker.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { splitEngine } from './split-engine.js';

const site = process.env.TRUNK_STAGING_DIR ?? 'dist';

await build({
  entryPoints: { editor: 'web/editor/index.js', styles: 'web/styles/index.css' },
  outdir: site,
  bundle: true,
  format: 'esm',
  minify: true,
});
splitEngine(site);
await build({
  entryPoints: ['hexloop-web.js', 'worker.js', 'worker_loader.js'].map((name) => path.join(site, name)),
  outdir: site,
  allowOverwrite: true,
  minify: true,
});
cpSync('web/samples', path.join(site, 'samples'), { recursive: true });

const files = readdirSync(site, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => path.relative(site, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
  .sort();
const hash = createHash('sha256');
for (const file of files) hash.update(file).update(readFileSync(path.join(site, file)));
const release = { digest: hash.digest('hex').slice(0, 16), files };
writeFileSync(
  path.join(site, 'service-worker.js'),
  `const RELEASE = ${JSON.stringify(release)};\n${readFileSync('web/offline/service-worker.js', 'utf8')}`,
);
