// Programs that fill the screen in different ways, the screens that they must fit, and what counts as not fitting.

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {{ name: string, fragment: string, line: number }} Scene It is shown as that line is printed. */
/** @typedef {{ name: string, width: number, height: number }} Screen */

export const RETURNED_PROMISE = `const start = Promise.resolve();
start.then(() => {
  console.log('a1');
  return Promise.resolve('a2');
}).then((text) => console.log(text));

start.then(() => console.log('b1'))
  .then(() => console.log('b2'))
  .then(() => console.log('b3'))
  .then(() => console.log('b4'));`;

export const HTTP_EXCHANGE = `const http = require('node:http');
const server = http.createServer((request, response) => {
  console.log('asked for', request.url);
  response.end('hello');
});
server.listen(3000, async () => {
  const response = await fetch('http://127.0.0.1:3000/hi');
  console.log('answer', await response.text());
  server.close();
});`;

export const WORKER_POOL = `const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const jobs = [90, 40, 70, 30, 50, 20];

if (isMainThread) {
  for (let i = 0; i < 4; i++) {
    const worker = new Worker(__filename);
    const next = () => jobs.length ? worker.postMessage(jobs.shift()) : worker.terminate();
    worker.on('message', (ms) => {
      console.log('done', ms);
      next();
    });
    next();
  }
} else {
  parentPort.on('message', (ms) => {
    console.log('working for', ms);
    const end = Date.now() + ms;
    while (Date.now() < end);
    parentPort.postMessage(ms);
  });
}`;

const FIFTY_TIMERS = `for (let i = 0; i < 50; i++) {
  setTimeout(() => console.log('timer', i), 10 * i);
}`;

/** @param {string} code */
const codeFragment = (code) => `code=${encodeURIComponent(code)}`;

/** @type {Scene[]} */
export const SCENES = [
  { name: 'promises', fragment: codeFragment(RETURNED_PROMISE), line: 2 },
  { name: 'phases', fragment: 'lesson=six-phases', line: 1 },
  { name: 'pool', fragment: 'lesson=fifth-job', line: 0 },
  { name: 'http', fragment: codeFragment(HTTP_EXCHANGE), line: 0 },
  { name: 'timers', fragment: codeFragment(FIFTY_TIMERS), line: 7 },
  { name: 'workers', fragment: codeFragment(WORKER_POOL), line: 4 },
];

/** @type {Screen[]} */
export const SCREENS = [
  { name: 'present', width: 1920, height: 1080 },
  { name: '1440', width: 1440, height: 900 },
  { name: '1280', width: 1280, height: 720 },
  { name: '390', width: 390, height: 664 },
  { name: '320', width: 320, height: 640 },
];

/**
 * Waits for the values at the cursor, and for the layout.
 * @param {Page} page
 */
export async function settled(page) {
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  // A change of size takes a frame to be measured, and another for the lists inside what moved.
  await page.evaluate(async () => {
    for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
  });
}

/**
 * Opens a scene, and yields each screen once the page has settled in it.
 * @param {Page} page
 * @param {string} url
 * @param {Scene} scene
 * @param {readonly Screen[]} screens
 */
export async function* showScene(page, url, { fragment, line }, screens) {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.evaluate(() => performance.clearMeasures());
  await page.goto(`${url}#${fragment}`);
  await page.waitForFunction(() => performance.getEntriesByName('hexloop:predict', 'measure').length > 0);
  await page.locator('.log .line').nth(line).click();
  await page.locator('.log .line').nth(line).blur();
  await page.mouse.move(0, 0);
  for (const screen of screens) {
    await page.setViewportSize(screen);
    if (screen.name === 'present') await page.keyboard.press('KeyP');
    await page.evaluate(() => scrollTo(0, 0));
    await settled(page);
    yield screen;
    if (screen.name === 'present') await page.keyboard.press('Escape');
  }
}

/**
 * What scrolls sideways, leaves its box, or lies on something else.
 * @param {Page} page
 */
export const faultsOfLayout = (page) =>
  page.evaluate(() => {
    /** @param {string} selector */
    const all = (selector) =>
      [...document.querySelectorAll(selector)].filter(
        (part) => part.getClientRects().length > 0 && !part.closest('.unseen'),
      );
    /** @param {Element} part */
    const name = (part) => `${part.tagName}.${part.getAttribute('class')} "${part.textContent?.slice(0, 30)}"`;
    const faults = [];
    for (const part of all('html, .bar, .pane-head, .log, .cards, .transport, .backstage, .values, .history')) {
      if (part.scrollWidth > part.clientWidth) faults.push(`${name(part)} scrolls sideways`);
    }
    for (const part of all('.sentence, .loop')) {
      if (part.scrollHeight > part.clientHeight + 1) faults.push(`${name(part)} is cut off`);
    }
    const parts = all('.loop-body :is(.chip, .more, .box-head > *, .station text, .socket, .vitals), .promise');
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const rail = /** @type {SVGPathElement | null} */ (document.querySelector('.around .rail'));
    for (let along = 0; rail && along < rail.getTotalLength(); along += 6) {
      const { x, y } = DOMPoint.fromPoint(rail.getPointAtLength(along)).matrixTransform(
        rail.getScreenCTM() ?? undefined,
      );
      const under = boxes.findIndex(({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom);
      if (under >= 0) faults.push(`${name(parts[under])} lies on the track`);
    }
    for (const [index, box] of boxes.entries()) {
      const outer = parts[index].closest('.box, .loop')?.getBoundingClientRect() ?? box;
      const beyond = [outer.left - box.left, box.right - outer.right, outer.top - box.top, box.bottom - outer.bottom];
      const scrolls = parts[index].matches('.promise');
      if (box.width > 0 && !scrolls && Math.max(...beyond) > 2) faults.push(`${name(parts[index])} leaves its box`);
      for (const [otherIndex, other] of boxes.slice(0, index).entries()) {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (across > 1 && down > 1) faults.push(`${name(parts[index])} lies on ${name(parts[otherIndex])}`);
      }
    }
    return [...new Set(faults)];
  });
