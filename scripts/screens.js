// Takes screenshots of the built site and puts them on contact sheets in target/screens, to be judged by eye.
//
//   node scripts/screens.js [WORD…]   only the screens, scenes, themes and languages that the words name
import { mkdirSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { SCENES, SCREENS, faultsOfLayout, showScene } from '../tests/e2e/scenes.js';
import { startServer } from '../tests/e2e/server.js';
import { launchOptions } from './chromium.js';

const FOLDER = 'target/screens';
const SHEET_WIDTH = 2000;
const LOOKS = /** @type {const} */ ([
  { name: 'dark-en', colorScheme: 'dark', locale: 'en-GB' },
  { name: 'light-ru', colorScheme: 'light', locale: 'ru-RU' },
  { name: 'light-en', colorScheme: 'light', locale: 'en-GB' },
  { name: 'dark-ru', colorScheme: 'dark', locale: 'ru-RU' },
]);

/**
 * Those that the arguments name, or all if they name none.
 * @template {{ name: string }} T
 * @param {readonly T[]} all
 */
function chosen(all) {
  const named = all.filter(({ name }) => process.argv.includes(name));
  return named.length > 0 ? named : all;
}

mkdirSync(FOLDER, { recursive: true });
const [server, browser] = await Promise.all([startServer(), chromium.launch(launchOptions)]);
const sheet = await browser.newPage({ viewport: { width: SHEET_WIDTH, height: 100 } });
for (const { name: look, colorScheme, locale } of chosen(LOOKS)) {
  const page = await browser.newPage({ colorScheme, locale, reducedMotion: 'reduce', serviceWorkers: 'block' });
  /** @type {Map<string, Buffer[]>} */
  const shots = new Map(chosen(SCREENS).map(({ name }) => [name, []]));
  for (const scene of chosen(SCENES)) {
    for await (const screen of showScene(page, server.url, scene, chosen(SCREENS))) {
      const name = `${screen.name}-${look}-${scene.name}`;
      shots.get(screen.name)?.push(await page.screenshot({ path: `${FOLDER}/${name}.png` }));
      for (const fault of await faultsOfLayout(page)) console.log(`${name}: ${fault}`);
    }
  }
  await page.close();
  for (const { name, width } of chosen(SCREENS)) {
    const images = (shots.get(name) ?? []).map((shot) => {
      const style = `width: ${Math.min(width, SHEET_WIDTH / 2 - 10)}px; margin: 4px`;
      return `<img style="${style}" src="data:image/png;base64,${shot.toString('base64')}">`;
    });
    await sheet.setContent(`<body style="margin: 0; background: gray">${images.join('')}`);
    await sheet.screenshot({ path: `${FOLDER}/sheet-${name}-${look}.png`, fullPage: true });
  }
}
await browser.close();
server.close();
