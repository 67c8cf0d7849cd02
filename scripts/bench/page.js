// The figures of the built site in Chromium, from the page's own `hexloop:…` measures.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { DIST, startServer } from '../../tests/e2e/server.js';
import { launchOptions } from '../chromium.js';
import { median, megabytes, ms, quantile, sum, timeProcess } from './measure.js';

/** @typedef {import('./measure.js').Row} Row */
/** @typedef {import('@playwright/test').Page} Page */

const LESSONS = 'web/lessons';
const FRAME_MS = 16;

/** @param {(page: Page, url: string) => Promise<Row[]>} use */
async function withPage(use) {
  const [server, browser] = await Promise.all([startServer(), chromium.launch(launchOptions)]);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    return await use(page, server.url);
  } finally {
    await browser.close();
    server.close();
  }
}

/**
 * How long the page says that its answer to `act` took.
 * @param {Page} page
 * @param {'predict' | 'seek' | 'values'} what
 * @param {() => Promise<unknown>} act
 */
async function measured(page, what, act) {
  await page.evaluate(() => performance.clearMeasures());
  await act();
  const found = (/** @type {string} */ name) => performance.getEntriesByName(name, 'measure')[0]?.toJSON();
  return /** @type {number} */ ((await (await page.waitForFunction(found, `hexloop:${what}`)).jsonValue()).duration);
}

/** @type {(page: Page, url: string) => Promise<number>} */
const open = (page, url) => measured(page, 'predict', () => page.goto(url));

/**
 * Pastes over the code. Playwright's `fill` would leave the old lines in the browser's own undo stack.
 * @type {(page: Page, source: string) => Promise<number>}
 */
async function enter(page, source) {
  const editor = page.locator('.cm-content');
  await editor.press('ControlOrMeta+A');
  /** @type {(element: Element, text: string) => unknown} */
  const paste = (element, text) => {
    const clipboardData = new globalThis.DataTransfer();
    clipboardData.setData('text/plain', text);
    return element.dispatchEvent(new globalThis.ClipboardEvent('paste', { clipboardData, bubbles: true }));
  };
  return measured(page, 'predict', () => editor.evaluate(paste, source));
}

/** @param {number[]} times */
const spread = (times) => `median ${ms(median(times))}, 95% under ${ms(quantile(times, 0.95))}`;

const lessons = () =>
  readdirSync(LESSONS)
    .filter((name) => /\.m?js$/.test(name))
    .map((name) => readFileSync(path.join(LESSONS, name), 'utf8'));

export const edit = () =>
  withPage(async (page, url) => {
    await open(page, url);
    const times = [];
    for (const source of lessons()) {
      times.push(await enter(page, source));
      for (const key of ';;;;') times.push(await measured(page, 'predict', () => page.keyboard.type(key)));
    }
    const row = {
      figure: `Edit to new output, ${times.length} edits over the lessons`,
      measured: spread(times),
      baseline: `Node on an empty file: ${ms(timeProcess([process.execPath, '-']))}`,
      target: 'median under 16 ms, 95% under 50 ms',
      met: median(times) < FRAME_MS && quantile(times, 0.95) < 50,
    };
    return [row];
  });

/** What the server sends during a first visit, so that the workers' downloads and the offline copy count too. */
export async function download() {
  const [server, browser] = await Promise.all([startServer(), chromium.launch(launchOptions)]);
  server.hosting.likeGitHubPages = true;
  const sent = () => {
    const files = [...server.counts.keys()].map((address) => address.slice(new URL(server.url).pathname.length));
    const paths = new Set(files.map((file) => path.join(DIST, file || 'index.html')));
    return [...paths].filter(existsSync).map((file) => ({ file, bytes: gzipSync(readFileSync(file)).length }));
  };
  /** @param {{ bytes: number }[]} files */
  const total = (files) => sum(files.map(({ bytes }) => bytes));
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.locator('.verdict .icon').waitFor();
    const throughSearch = sent();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const forEditor = throughSearch.filter(({ file }) => !/^(worker|library)/.test(path.basename(file)));
    const row = {
      figure: 'Download of a first visit, through the search for other orders, gzipped',
      measured: megabytes(total(throughSearch)),
      baseline: `for the editor: ${megabytes(total(forEditor))}. With the offline copy: ${megabytes(total(sent()))}`,
      target: 'at most 1.5 MB',
      met: total(throughSearch) <= 1.5e6,
    };
    return [row];
  } finally {
    await browser.close();
    server.close();
  }
}

/**
 * Scrubs all over the trace of so many timers, then plays from its middle at top speed.
 * @param {Page} page
 * @param {number} timers
 */
async function scrubAndPlay(page, timers) {
  await enter(page, `for (let i = 0; i < ${timers}; i++) setTimeout(() => console.log(i), i % 50);`);
  const scrubber = page.getByRole('slider').first();
  const steps = Number(await scrubber.getAttribute('aria-valuemax'));
  const { x = 0, y = 0, width = 0, height = 0 } = (await scrubber.boundingBox()) ?? {};
  const jump = (/** @type {number} */ share) => page.mouse.click(x + width * (0.02 + 0.96 * share), y + height / 2);
  const seeks = [];
  // Multiples of the golden ratio land all over the range.
  for (let turn = 1; turn <= 100; turn++) {
    seeks.push(await measured(page, 'seek', () => jump((turn * 0.618) % 1)));
  }
  await measured(page, 'seek', () => jump(0.5));
  const speed = page.getByRole('combobox', { name: 'Speed' });
  await speed.selectOption({ index: (await speed.getByRole('option').count()) - 1 });
  await measured(page, 'seek', () => page.getByRole('button', { name: 'Play', exact: true }).click());
  await page.waitForTimeout(3000);
  const plays = await page.evaluate(() =>
    performance.getEntriesByName('hexloop:seek', 'measure').map((m) => m.duration),
  );
  return { steps: steps.toLocaleString('en'), seeks, plays };
}

export const seek = () =>
  withPage(async (page, url) => {
    await open(page, url);
    const small = await scrubAndPlay(page, 100);
    const large = await scrubAndPlay(page, 12_600);
    return /** @type {const} */ ([
      ['Seeking in', 'seeks'],
      ['Playing', 'plays'],
    ]).map(([doing, times]) => ({
      figure: `${doing} a trace of ${large.steps} steps`,
      measured: spread(large[times]),
      baseline: `${small.steps} steps: ${spread(small[times])}`,
      target: '95% under 16 ms',
      met: quantile(large[times], 0.95) < FRAME_MS,
    }));
  });

/**
 * Presses Step through the run, up to `most` times.
 * @param {Page} page
 * @param {'seek' | 'values'} what
 * @param {number} most
 */
async function stepThrough(page, what, most) {
  const step = page.getByRole('button', { name: 'Step', exact: true });
  const scrubber = page.getByRole('slider').first();
  const isAtEnd = () => scrubber.evaluate((slider) => slider.ariaValueNow === slider.ariaValueMax);
  const times = [];
  while (times.length < most && !(await isAtEnd())) times.push(await measured(page, what, () => step.click()));
  return times;
}

export const values = () =>
  withPage(async (page, url) => {
    await open(page, url);
    const [times, seeks] = /** @type {number[][]} */ ([[], []]);
    for (const source of lessons()) {
      await enter(page, source);
      times.push(...(await stepThrough(page, 'values', 40)));
      await enter(page, `${source}\n`);
      seeks.push(...(await stepThrough(page, 'seek', 5)));
    }
    const row = {
      figure: `Values for a step, ${times.length} steps over the lessons`,
      measured: spread(times),
      baseline: `the step itself: ${spread(seeks)}`,
      target: '95% under 50 ms',
      met: quantile(times, 0.95) < 50,
    };
    return [row];
  });

/**
 * Predicts a program with so many promises, and jumps all over its trace.
 * @param {Page} page
 * @param {number} count
 */
async function scrubPromises(page, count) {
  const source = `Promise.all(Array.from({ length: ${count} }, async (_, i) => await i)).then((all) => console.log(all.length));`;
  const predictions = [];
  for (let turn = 0; turn < 5; turn++) predictions.push(await enter(page, `${source} // ${turn}`));
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.getByRole('slider').first().boundingBox()) ?? {};
  const [seeks, cards] = /** @type {number[][]} */ ([[], []]);
  for (let turn = 1; turn <= 50; turn++) {
    const jump = () => page.mouse.click(x + width * (0.02 + 0.96 * ((turn * 0.618) % 1)), y + height / 2);
    seeks.push(await measured(page, 'seek', jump));
    cards.push(await page.getByRole('region', { name: 'Promises' }).getByRole('listitem').count());
  }
  return { prediction: median(predictions), seeks, cards: Math.max(...cards) };
}

export const promises = () =>
  withPage(async (page, url) => {
    await open(page, url);
    const [few, many] = [await scrubPromises(page, 1000), await scrubPromises(page, 10_000)];
    return [
      {
        figure: 'Predicting 10,000 promises',
        measured: ms(many.prediction),
        baseline: `1,000: ${ms(few.prediction)}`,
        target: 'at most ×12',
        met: many.prediction <= 12 * few.prediction,
      },
      {
        figure: 'Seeking among 10,000 promises',
        measured: `${spread(many.seeks)}; at most ${many.cards} cards`,
        baseline: `1,000: ${spread(few.seeks)}`,
        target: '95% under 16 ms, and 1 to 12 cards',
        met: quantile(many.seeks, 0.95) < FRAME_MS && many.cards >= 1 && many.cards <= 12,
      },
    ];
  });

/**
 * The page's JavaScript heap after a collection, and the wasm memory of the page and of its workers.
 * @param {Page} page
 */
async function memoryInUse(page) {
  await page.waitForTimeout(1000);
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  // Starting a module that has started gives its exports.
  const bytes = '.then((exports) => exports.memory.buffer.byteLength)';
  const wasm = await Promise.all([
    page.evaluate(
      `import(document.querySelector('[rel=modulepreload]').href).then((module) => module.default())${bytes}`,
    ),
    ...page.workers().map((worker) => worker.evaluate(`wasm_bindgen()${bytes}`)),
  ]);
  return usedSize + embedderHeapUsedSize + sum(wasm.map(Number));
}

export const memory = () =>
  withPage(async (page, url) => {
    await open(page, url);
    const sources = lessons();
    /** @param {number} count */
    const afterEdits = async (count) => {
      for (let turn = 0; turn < count; turn++) await enter(page, `${sources[turn % sources.length]}// ${turn}`);
      await enter(page, sources[0]);
      return memoryInUse(page);
    };
    const [before, after] = [await afterEdits(2 * sources.length), await afterEdits(500)];
    const row = {
      figure: 'Memory of the tab after 500 more edits',
      measured: `${(after / 1e6).toFixed(1)} MB`,
      baseline: `after each lesson twice: ${(before / 1e6).toFixed(1)} MB`,
      target: 'at most 10% more',
      met: after <= before * 1.1,
    };
    return [row];
  });
