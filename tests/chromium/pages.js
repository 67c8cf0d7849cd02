// Runs cases in real Chromium, and gives what each printed.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium.js';

/** @typedef {{ source: string, isMarkup: boolean, clicks: string[] }} Case */

/**
 * Runs in the page, before the case. It queues nothing until it is asked to wait.
 * @param {number} quietMs
 */
function listen(quietMs) {
  const { setTimeout, requestAnimationFrame, requestIdleCallback } = window;
  /** @type {string[]} */
  const lines = [];
  console.log = (...values) => void lines.push(`${values.map(String).join(' ')}\n`);
  async function whenQuiet() {
    let before;
    do {
      before = lines.length;
      await new Promise((done) => setTimeout(done, quietMs));
      await new Promise((done) => requestAnimationFrame(done));
      await new Promise((done) => requestIdleCallback(done));
    } while (lines.length > before);
    return lines.join('');
  }
  Object.defineProperty(window, Symbol.for('whenQuiet'), { value: whenQuiet });
  localStorage.clear();
  sessionStorage.clear();
  document.currentScript?.remove();
}

/** @param {import('@playwright/test').Page} tab */
const whenQuiet = (tab) => tab.evaluate(() => Reflect.get(window, Symbol.for('whenQuiet'))());

/** @type {(tab: import('@playwright/test').Page, url: string, clicks: string[]) => Promise<string>} */
async function visit(tab, url, clicks) {
  await tab.goto(url);
  let printed = await whenQuiet(tab);
  for (const selector of clicks) {
    const box = await tab.locator(selector).first().boundingBox();
    if (!box) throw new Error(`${selector} is not on the screen`);
    await tab.mouse.click(box.x + box.width / 2, box.y + box.height / 2, { delay: 20 });
    printed = await whenQuiet(tab);
  }
  return printed;
}

/**
 * What each case prints: one line for each `console.log`, with its arguments joined by spaces. A case ends, and each
 * of its clicks comes, once it has been silent for `quietMs`.
 * @param {Case[]} cases
 * @param {{ quietMs: number, tabs: number }} options
 */
export async function runInChromium(cases, { quietMs, tabs }) {
  const server = createServer((request, response) => {
    const test = cases[Number(request.url?.slice(1))];
    if (!test) return void response.writeHead(404).end();
    const markup = test.isMarkup ? test.source : `<body><script>${test.source}</script></body>`;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' });
    response.end(`<!doctype html><script>(${listen})(${quietMs})</script>${markup}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const args = [
    ...(launchOptions.args ?? []),
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Each visit then keeps the tab's process and its compositor, which makes it several times cheaper.
    '--disable-features=RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance',
  ];
  const browser = await chromium.launch({ ...launchOptions, args });
  /** @type {string[]} */
  const outputs = [];
  const waiting = cases.entries();
  async function work() {
    const tab = await browser.newPage({ viewport: { width: 400, height: 400 } });
    for (const [index, { clicks }] of waiting) {
      outputs[index] = await visit(tab, `http://127.0.0.1:${port}/${index}`, clicks);
    }
  }
  try {
    await Promise.all(Array.from({ length: Math.min(tabs, cases.length) }, work));
    return outputs;
  } finally {
    await browser.close();
    server.close();
  }
}
