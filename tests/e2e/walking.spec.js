// The page survives a random walk. `HEXLOOP_WALK=SEED,STEPS` chooses another walk.
import { expect, test } from '@playwright/test';
import { walk } from './walk/index.js';
import { STEPS } from './walk/steps.js';

const [seed, length = 80] = (process.env.HEXLOOP_WALK ?? '1').split(',').map(Number);
const MOST_MS_PER_STEP = 5000;

test.use({ permissions: ['clipboard-read', 'clipboard-write'], reducedMotion: 'reduce' });

test('a random walk loses nothing and shows nothing that is not its own', async ({ page }) => {
  test.setTimeout(90_000 + length * MOST_MS_PER_STEP);
  await page.goto('./');
  const counts = await walk(page, { seed, length });
  console.log(`Seed ${seed}: ${length} steps checked`, JSON.stringify(counts));
});

/** Each is planted in a page that has one draft, with the steps that can bring it out. */
const PLANTED = [
  {
    fault: /the page failed/,
    steps: ['lesson'],
    plant() {
      Node.prototype.insertBefore = () => {
        throw new Error('planted');
      };
    },
  },
  {
    fault: /the console has an error: planted/,
    steps: ['link'],
    plant: () => addEventListener('popstate', () => console.error('planted')),
  },
  {
    fault: /the output does not belong to the code/,
    steps: ['add a line'],
    plant() {
      const { postMessage } = Worker.prototype;
      const firstMessages = new Map();
      Worker.prototype.postMessage = function (message) {
        if (!firstMessages.has(this)) firstMessages.set(this, message);
        postMessage.call(this, firstMessages.get(this));
      };
    },
  },
  {
    fault: /changed while it was not open/,
    steps: ['link', 'add a line'],
    plant() {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, value) {
        for (const target of [key, ...Object.keys(this)]) setItem.call(this, target, value);
      };
    },
  },
];

for (const { fault, steps: names, plant } of PLANTED) {
  test(`the walk catches a planted fault: ${fault.source}`, async ({ page }) => {
    await page.goto('./#code=1');
    await page.locator('.cm-content').fill('2');
    await page.evaluate(plant);
    const steps = STEPS.filter(({ name }) => names.includes(name));
    await expect(walk(page, { seed: 1, length: 20, steps })).rejects.toThrow(fault);
  });
}
