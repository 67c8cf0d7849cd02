// What every visitor does, in the browsers that the Playwright tests leave out. WebKit has Safari's small stack.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { expect } from '@playwright/test';
import { By, Key } from 'selenium-webdriver';
import { RETURNED_PROMISE, faultsOfLayout } from '../e2e/scenes.js';
import { startServer } from '../e2e/server.js';
import { BROWSERS, startBrowser } from './drivers.js';

const RACE = "setTimeout(() => console.log('timeout'), 0);\nsetImmediate(() => console.log('immediate'));";
const OUTPUT = '[role=log]';
const PRINTED_LINES = '[role=log] [role=link], [role=log] a';

/** The recursions that now and then overflow WebKit's own stack first, as docs/limits.md says. */
const INSIDE_BUILT_INS = /^(json|flat)/;

for (const name of Object.keys(BROWSERS)) {
  describe(name, () => {
    let server, browser, driver;
    before(async () => {
      server = await startServer();
      browser = await startBrowser(name);
      driver = browser.driver;
    });
    after(async () => {
      server.close();
      await browser?.stop();
    });

    const textsOf = (selector) =>
      driver.executeScript('return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)', selector);
    const textOf = async (selector) => (await textsOf(selector)).join('\n');
    const eventually = (read) => expect.poll(read, { timeout: 60_000 });
    const press = (label) =>
      driver.findElement(By.xpath(`//button[normalize-space()="${label}" or @aria-label="${label}"]`)).click();

    async function visit(url) {
      await driver.get('about:blank');
      await driver.get(url);
    }
    const open = (code) => visit(`${server.url}#code=${encodeURIComponent(code)}`);
    /** It changes the program and keeps the page, and so the worker too. */
    const replaceProgram = (code) =>
      driver.executeScript('location.hash = arguments[0]', `code=${encodeURIComponent(code)}`);

    test('predicts what is typed', async () => {
      await open("console.log('first')");
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['first']);
      await driver.findElement(By.css('.cm-content')).click();
      await driver.actions().sendKeys(Key.END, ';console.log(6 * 7)').perform();
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['first', '42']);
    });

    test('steps forwards and back', async () => {
      await open(RACE);
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['timeout', 'immediate']);
      await driver.findElements(By.css(PRINTED_LINES)).then(([timeout]) => timeout.click());
      await eventually(() => textOf('[aria-current=step]')).toMatch(/^timers/);
      const before = await textOf('.counter');
      await press('Step');
      await eventually(() => textOf('.counter')).not.toBe(before);
      await press('Back');
      await eventually(() => textOf('.counter')).toBe(before);
    });

    test('shows variables and promises, and nothing overlaps', async () => {
      await visit(`${server.url}#code=${encodeURIComponent(RETURNED_PROMISE)}`);
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['a1', 'b1', 'b2', 'b3', 'a2', 'b4']);
      await driver.findElements(By.css(PRINTED_LINES)).then((lines) => lines[4].click());
      await eventually(() => textOf('.values')).toMatch(/text 'a2'/);
      await eventually(() => textOf('.promises')).toMatch(/P2 .*fulfilled/);
      await eventually(() => faultsOfLayout({ evaluate: (check) => driver.executeScript(check) })).toEqual([]);
    });

    test('shares another order, and opens the link', async () => {
      await open(RACE);
      await eventually(() => textOf('button')).toMatch(/^B · /m);
      await driver.findElement(By.xpath('//button[starts-with(normalize-space(), "B · ")]')).click();
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['immediate', 'timeout']);
      // WebDriver may not read the clipboard. The write goes through, so a browser that refuses it fails the test.
      await driver.executeScript(`const write = navigator.clipboard.writeText.bind(navigator.clipboard);
        navigator.clipboard.writeText = (text) => write(text).then(() => { window.copied = text; });`);
      await press('Share');
      const copied = () => driver.executeScript('return window.copied ?? ""');
      await eventually(copied).toMatch(/#v1=/);
      await visit(await copied());
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['immediate', 'timeout']);
    });

    test('survives every kind of endless recursion', async () => {
      const programs = readdirSync('tests/deep').filter((file) => file.endsWith('.js'));
      assert.notEqual(programs.length, 0);
      await open("console.log('ready')");
      await eventually(() => textsOf(PRINTED_LINES)).toEqual(['ready']);
      for (const file of programs) {
        await replaceProgram(readFileSync(`tests/deep/${file}`, 'utf8'));
        await expect
          .poll(() => textOf('body'), { timeout: 20_000, message: file })
          .toContain("Hexloop's own stack ran out");
        const mayLoseOutput = name === 'WebKit' && INSIDE_BUILT_INS.test(file);
        if (!mayLoseOutput) assert.match(await textOf(OUTPUT), /before/, `${file} lost its output`);
        assert.doesNotMatch(await textOf('body'), /bug in Hexloop/, file);
        await replaceProgram("console.log('recovered')");
        await eventually(() => textsOf(PRINTED_LINES)).toEqual(['recovered']);
      }
    });
  });
}
