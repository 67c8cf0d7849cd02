// What a visitor may do next. A step that `edits` may change the open draft's files, and `dialog` says which kind of
// dialog must be open for it. Controls are found by their place, since the walk also changes the language.
import { RACE } from '../playground.js';
import { LESSONS, SNIPPETS } from './programs.js';
import { readScreen } from './screen.js';

export const DAMAGED_LINK = '#v1=AAAA';

/** Presses one of the controls that match, if there are any. */
const press = (selector) => (walker) =>
  walker.page.evaluate(
    ([selector, share]) => {
      const controls = document.querySelectorAll(selector);
      const control = controls[Math.floor(share * controls.length)];
      control?.focus();
      control?.click();
      return control?.getAttribute('aria-label') ?? control?.textContent.slice(0, 40);
    },
    [selector, walker.random()],
  );

/** Picks any option of one of the drop-downs that match. */
const choose = (selector) => (walker) =>
  walker.page.evaluate(
    ([selector, share]) => {
      const options = document.querySelectorAll(`${selector} option`);
      const option = options[Math.floor(share * options.length)];
      if (!option) return undefined;
      option.selected = true;
      option.parentElement.dispatchEvent(new Event('change', { bubbles: true }));
      return option.textContent;
    },
    [selector, walker.random()],
  );

/** Presses a key in the editor, and then types a text there. */
async function edit({ page }, key, text) {
  await page.evaluate(() => document.querySelector('.cm-content').focus());
  await page.keyboard.press(key);
  if (text) await page.keyboard.insertText(text);
  return text;
}

/** Does something that changes the address, and waits until the page has been told. */
const navigate = ({ page }, destination) =>
  page.evaluate(async (destination) => {
    if (destination === location.hash) return undefined;
    const told = new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
    if (typeof destination === 'number') history.go(destination);
    else location.hash = destination;
    await told;
    return String(destination).slice(0, 200);
  }, destination);

function newProgram(walker) {
  const code = walker.random() < 0.7 ? walker.pick(SNIPPETS) : walker.pick(LESSONS).code;
  return walker.newMark() + code;
}

async function submit(walker, text) {
  const field = walker.page.locator('dialog form input');
  if ((await field.count()) === 0) return undefined;
  await field.first().fill(text);
  await field.first().press('Enter');
  return text;
}

async function openFile({ page }, name, text) {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.locator('.pane-head input[type=file]').setInputFiles(file);
  await page.locator('.tab.showing', { hasText: name }).waitFor();
  return name;
}

/** Opens a program with a race, unless there is one, and picks any of its orders. */
async function chooseOrder(walker) {
  const orders = walker.page.locator('.outcomes button');
  if ((await orders.count()) === 0) {
    await navigate(walker, `#code=${encodeURIComponent(walker.newMark() + RACE)}`);
    await readScreen(walker.page, true);
    // A loaded machine may cut the search short.
    await orders
      .first()
      .waitFor({ timeout: 3000 })
      .catch(() => {});
  }
  return press('.outcomes button')(walker);
}

const ANY_DIALOG = ['drafts', 'file', 'other'];

export const STEPS = [
  { name: 'paste', weight: 10, edits: true, take: (walker) => edit(walker, 'ControlOrMeta+A', newProgram(walker)) },
  {
    name: 'add a line',
    weight: 4,
    edits: true,
    take: (walker) => edit(walker, 'ControlOrMeta+Home', walker.newMark()),
  },
  { name: 'break the code', weight: 1, edits: true, take: (walker) => edit(walker, 'ControlOrMeta+End', '\n}') },
  { name: 'undo', weight: 7, edits: true, undoes: true, take: (walker) => edit(walker, 'ControlOrMeta+Z') },
  { name: 'redo', weight: 2, edits: true, undoes: true, take: (walker) => edit(walker, 'ControlOrMeta+Shift+Z') },
  { name: 'breakpoint', weight: 1, take: (walker) => edit(walker, 'F9') },

  { name: 'lesson', weight: 6, take: (walker) => navigate(walker, `#lesson=${walker.pick(LESSONS).id}`) },
  { name: 'puzzle', weight: 1, take: (walker) => navigate(walker, '#puzzle=two-chains') },
  { name: 'link', weight: 4, take: (walker) => navigate(walker, `#code=${encodeURIComponent(newProgram(walker))}`) },
  { name: 'damaged link', weight: 1, take: (walker) => navigate(walker, DAMAGED_LINK) },
  {
    name: 'share and follow the link',
    weight: 2,
    async take(walker) {
      await walker.page.evaluate(() => navigator.clipboard.writeText(''));
      await press('.joined > :first-child')(walker);
      const copied = await walker.page.evaluate(() => navigator.clipboard.readText());
      return copied && navigate(walker, new URL(copied).hash);
    },
  },
  {
    name: 'Back',
    weight: 6,
    anywhere: true,
    when: (screen) => screen.canGoBack,
    take: (walker) => navigate(walker, -1),
  },
  { name: 'Forward', weight: 2, when: (screen) => screen.canGoForward, take: (walker) => navigate(walker, 1) },
  { name: 'reload', weight: 0.5, take: (walker) => walker.page.reload().then(() => undefined) },
  {
    name: 'open a program',
    weight: 1,
    take: (walker) => openFile(walker, `${walker.newName()}.js`, newProgram(walker)),
  },
  { name: 'open a data file', weight: 0.5, edits: true, take: (walker) => openFile(walker, walker.newName(), 'data') },

  { name: 'order', weight: 5, when: (screen) => !screen.isGuessing, take: chooseOrder },
  { name: 'card', weight: 6, edits: true, take: press('.cards :is(button, .jump), .fault button, .notice button') },
  { name: 'line of output', weight: 3, take: press('.log :is(.line, input)') },
  {
    name: 'value or promise',
    weight: 4,
    take: press('.variables :is(button, .jump), .promises .jump, .switch button'),
  },
  { name: 'lesson card', weight: 4, take: press('.lesson :is(a, .actions button)') },
  { name: 'transport', weight: 5, take: press('.keys button, .loop button') },
  { name: 'drop-down', weight: 3, take: choose(':is(.bar, .player, .variables) select') },
  { name: 'tab', weight: 3, take: press('.tab > :first-child') },
  { name: 'bar', weight: 5, take: press('.bar button') },
  { name: 'stop guessing', weight: 8, when: (screen) => screen.isGuessing, take: press('.bar [aria-pressed]') },
  { name: 'drafts', weight: 4, take: press('.code .pane-head > button:last-child') },
  { name: 'add or rename a file', weight: 2, take: press('.tabs + button, .tab .quiet') },

  { name: 'Escape', weight: 8, dialog: ANY_DIALOG, take: (walker) => walker.page.keyboard.press('Escape') },
  { name: 'in a dialog', weight: 12, dialog: ['other'], take: press('dialog :is(a, .button)') },
  { name: 'drop-down in a dialog', weight: 8, dialog: ['other'], take: choose('dialog select') },
  {
    name: 'name a file',
    weight: 20,
    dialog: ['file'],
    edits: true,
    take: (walker) => submit(walker, walker.newName()),
  },
  { name: 'remove a file', weight: 20, dialog: ['file'], edits: true, take: press('dialog .actions [type=button]') },
  { name: 'open a draft', weight: 30, dialog: ['drafts'], take: press('.drafts .entry') },
  { name: 'new draft', weight: 6, dialog: ['drafts'], take: press('.dialog-body > .actions > :first-child') },
  { name: 'ask about a draft', weight: 20, dialog: ['drafts'], take: press('.drafts .quiet') },
  { name: 'name a draft', weight: 10, dialog: ['drafts'], take: (walker) => submit(walker, walker.newName()) },
  { name: 'delete a draft', weight: 10, dialog: ['drafts'], deletes: true, take: press('.drafts div.actions button') },
];

export function isPossible(step, screen) {
  const fitsDialog = step.anywhere || (screen.dialog ? step.dialog?.includes(screen.dialog) : !step.dialog);
  return fitsDialog && (step.when?.(screen) ?? true);
}
