// What the page's tests share: the page as a visitor finds their way around it.
import { test as base, expect } from '@playwright/test';

export const RACE = `setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));`;

export const FOUR_QUEUES = `${RACE}
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('nextTick'));`;

export const BUSY = `for (let i = 0; i < 50; i++) {
  setTimeout(function aCallbackWithAVeryLongNameThatCannotFitInItsBox() { console.log('timer', i, 'long '.repeat(i)); }, 100 * i);
}
for (let i = 0; i < 9; i++) require('crypto').pbkdf2('a', 'b', 1000, 8, 'sha1', () => {});
console.log('x'.repeat(400));`;

/** @param {string} code */
export const linkTo = (code) => `./#code=${encodeURIComponent(code)}`;

export class Playground {
  /** @param {import('@playwright/test').Page} page */
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole('textbox', { name: 'Code editor' });
    this.output = page.getByRole('log', { name: 'Predicted output' });
    this.lines = page.getByRole('log').getByRole('link');
    this.phase = page.locator('[aria-current="step"]');
    this.variables = page.getByRole('region', { name: 'Variables' });
    this.promises = page.getByRole('region', { name: 'Promises' });
    this.counter = page.locator('.counter');
  }

  /**
   * Opens a program, and waits until it has been run.
   * @param {string} code
   */
  async open(code) {
    await this.page.goto(linkTo(code));
    await expect(this.page.locator('.sentence')).toBeAttached();
    await expect(this.page.getByText(/Loading the engine|Загружаем движок/)).toHaveCount(0);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /**
   * A variable or a property in the Variables region.
   * @param {string} name
   */
  value(name) {
    return this.variables.getByRole('link').filter({ has: this.page.locator(`.name:text-is("${name}")`) });
  }

  /** @param {string} code */
  async paste(code) {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(code);
  }

  async code() {
    return (await this.page.locator('.cm-line').allTextContents()).join('\n');
  }

  /** Waits for the note that something was copied, and gives what it was. */
  async copied() {
    await expect(this.page.getByText(/ copied$/)).toBeVisible();
    return this.page.evaluate('navigator.clipboard.readText()');
  }
}

/**
 * `visitor` opens an address in a fresh browser profile. An error on any page fails the test.
 * @type {ReturnType<typeof base.extend<{ app: Playground, visitor: (url: string) => Promise<Playground> }>>}
 */
export const test = base.extend({
  async app({ page, context }, use) {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    /** @type {Error[]} */
    const errors = [];
    context.on('weberror', (event) => errors.push(event.error()));
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
  async visitor({ browser }, use) {
    const context = await browser.newContext();
    await use(async (url) => {
      const page = await context.newPage();
      await page.goto(url);
      return new Playground(page);
    });
    await context.close();
  },
});
