// Gathers the licence notices of the dependencies that a product contains, from the packages themselves.
// As a command, `node scripts/notices.js cli|npm` prints that product's.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';

/** @typedef {{ name: string, license: string, authors: string[], folder: string }} Dependency */

/** What `cargo tree` needs to list each product's crates. */
const CRATES = {
  cli: ['--package=hexloop', '--target=all'],
  npm: ['--package=hexloop-wasm', '--target=wasm32-unknown-unknown'],
  site: ['--package=hexloop-wasm', '--package=hexloop-web', '--target=wasm32-unknown-unknown'],
};
const NOTICE_FILE = /^(licen[cs]e|copying|copyright|notice)/i;
const SOURCE_FILE = /\.(rs|[cm]?js|ts)$/;
const RUST_ITSELF = { name: "Rust's standard library", authors: ['The Rust Project Developers'] };

/** @param {string[]} args */
const cargo = (args) => execFileSync('cargo', [...args, '--locked'], { encoding: 'utf8', maxBuffer: 1 << 26 });

/**
 * The crates that are linked into a product. Macros and build scripts only run during the build.
 * @param {keyof typeof CRATES} product
 * @returns {Dependency[]}
 */
function cratesOf(product) {
  const tree = cargo(['tree', '--edges=normal,no-proc-macro', '--prefix=none', ...CRATES[product]]);
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  /** @type {{ packages: (Dependency & { version: string, source: string | null, manifest_path: string })[] }} */
  const { packages } = JSON.parse(cargo(['metadata', '--format-version=1']));
  return packages
    .filter((crate) => crate.source !== null && linked.has(`${crate.name} v${crate.version}`))
    .map((crate) => ({ ...crate, folder: path.dirname(crate.manifest_path) }));
}

/**
 * The npm packages that these source files belong to.
 * @param {string[]} files
 * @returns {Dependency[]}
 */
function npmPackagesOf(files) {
  const folders = new Set(files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    return { name, license, authors: [`the authors of ${name}`], folder };
  });
}

/**
 * The MIT licence, for a package that names it but does not hold its text.
 * @param {{ name: string, authors: string[] }} dependency
 */
function mitLicence({ name, authors }) {
  const ours = readFileSync('LICENSE-MIT', 'utf8');
  const holders = authors.map((author) => author.replace(/ <.*>/, '')).join(', ') || `the authors of ${name}`;
  return `Copyright (c) ${holders}\n\n${ours.slice(ours.indexOf('Permission is'))}`;
}

/**
 * A package's own notices, and those of the code that it carries in its folders, as rquickjs-sys carries QuickJS.
 * @param {Dependency} dependency
 * @returns {{ owner: string, text: string }[]}
 */
function noticesOf(dependency) {
  const { name, license, folder } = dependency;
  const offersMit = /\bMIT\b/.test(license) && !license.includes(' AND ');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => NOTICE_FILE.test(path.basename(file)) && !SOURCE_FILE.test(file))
    .filter((file) => statSync(path.join(folder, file)).isFile())
    // Where there is a choice of licences, Hexloop takes MIT, and so needs no other's text.
    .filter((file) => !(offersMit && path.dirname(file) === '.' && /apache/i.test(file)))
    .sort();
  const notices = files.map((file) => ({
    owner: path.posix.join(name, ...path.dirname(file).split(path.sep)),
    text: readFileSync(path.join(folder, file), 'utf8'),
  }));
  if (notices.some(({ owner }) => owner === name)) return notices;
  if (!offersMit) throw new Error(`${name} is under ${license}, but holds no text of it`);
  return [{ owner: name, text: mitLicence(dependency) }, ...notices];
}

/**
 * The text of a product's THIRD-PARTY-NOTICES.txt. Packages with the same notice share one copy of it.
 * @param {keyof typeof CRATES} product
 * @param {string[]} bundledFiles The JavaScript files that are bundled into it.
 */
export function thirdPartyNotices(product, bundledFiles = []) {
  const notices = [...cratesOf(product), ...npmPackagesOf(bundledFiles)].flatMap(noticesOf);
  notices.push({ owner: RUST_ITSELF.name, text: mitLicence(RUST_ITSELF) });
  /** @type {Map<string, Set<string>>} */
  const ownersByText = new Map();
  for (const notice of notices) {
    const text = notice.text.replaceAll('\r\n', '\n').trim();
    ownersByText.set(text, (ownersByText.get(text) ?? new Set()).add(notice.owner));
  }
  const sections = [...ownersByText].map(([text, owners]) => `${[...owners].join(', ')}\n\n${text}\n`);
  const heading = "Hexloop is under the MIT or the Apache-2.0 licence. It contains other people's work, under these.\n";
  return [heading, ...sections].join(`\n${'='.repeat(80)}\n`);
}

if (process.argv[1] === import.meta.filename) {
  const product = process.argv[2];
  if (product !== 'cli' && product !== 'npm') throw new Error('name the product: cli or npm');
  process.stdout.write(thirdPartyNotices(product));
}
