// Prints, as JSON, the generated page of each seed that is named, with what real Chromium prints for it.
import { generate } from './generate.js';
import { runInChromium } from './pages.js';

/** Longer than any generated delay. */
const QUIET_MS = 15;
const TABS = 4;

const seeds = process.argv.slice(2).map(Number);
const pages = seeds.map(generate);
const printed = await runInChromium(pages, { quietMs: QUIET_MS, tabs: TABS });
console.log(JSON.stringify(pages.map((page, index) => ({ seed: seeds[index], ...page, stdout: printed[index] }))));
