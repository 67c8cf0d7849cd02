// Makes the README's animation from the built site: `./dev build site && node scripts/animation.js`.
/* global document, requestAnimationFrame -- for the functions that run in the page */
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import { settled } from '../tests/e2e/scenes.js';
import { startServer } from '../tests/e2e/server.js';
import { launchOptions } from './chromium.js';

const FILE = 'docs/animation.gif';
const VIEWPORT = { width: 1280, height: 760 };
/** How long each stop shows, and the first and last. */
const [STOP_MS, END_MS] = [1100, 2200];
/** A move is filmed at these shares of its length, each for so long. */
const [MOMENTS, MOMENT_MS] = [[0.3, 0.5, 0.7], 70];

const PROGRAM = `let stock = 1;
const wait = (ms) =>
  new Promise((go) => setTimeout(go, ms));

async function buy(who, ms) {
  if (stock < 1) return;
  await wait(ms);
  stock -= 1;
  console.log(who, 'leaves', stock);
}

Promise.all([buy('A', 10), buy('B', 30)])
  .then(() => setImmediate(report));

function report() {
  console.log('sold', 1 - stock, 'of 1');
}`;

const [server, browser] = await Promise.all([startServer(), chromium.launch(launchOptions)]);
const page = await browser.newPage({
  viewport: VIEWPORT,
  colorScheme: 'dark',
  locale: 'en-GB',
  serviceWorkers: 'block',
});
await page.goto(`${server.url}#code=${encodeURIComponent(PROGRAM)}`);
await page.locator('.verdict .icon').waitFor();

/** @type {{ image: Buffer, ms: number }[]} */
const frames = [];
/** @param {number} ms */
const film = async (ms) => frames.push({ image: await page.screenshot(), ms });

/** Steps, and holds all that has begun to move. Tells whether anything has. */
const stepAndHold = () =>
  page.getByRole('button', { name: 'Step', exact: true }).evaluate(async (/** @type {HTMLElement} */ button) => {
    button.click();
    await new Promise(requestAnimationFrame);
    const moves = document.getAnimations().filter((move) => Number(move.effect?.getTiming().duration) > 300);
    for (const move of moves) move.pause();
    return moves.length > 0;
  });

/** @param {number} share */
const windTo = (share) =>
  page.evaluate((share) => {
    for (const move of document.getAnimations()) {
      if (share === 1) move.finish();
      else move.currentTime = share * Number(move.effect?.getTiming().duration);
    }
  }, share);

await film(END_MS);
const isAtEnd = async () => /^(\d+) \/ \1$/.test((await page.locator('.counter').textContent()) ?? '');
while (!(await isAtEnd())) {
  const moves = await stepAndHold();
  await settled(page);
  for (const share of moves ? MOMENTS : []) {
    await windTo(share);
    await film(MOMENT_MS);
  }
  await windTo(1);
  await film((await isAtEnd()) ? END_MS : STOP_MS);
}
await browser.close();
server.close();

const images = frames.map(({ image }) => image);
const { size } = await sharp(images, { join: { animated: true } })
  .gif({ delay: frames.map(({ ms }) => ms), colours: 128, dither: 0, interFrameMaxError: 6, interPaletteMaxError: 256 })
  .toFile(FILE);
console.log(`${FILE}: ${frames.length} frames, ${Math.round(size / 1000)} kB`);
