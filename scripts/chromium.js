// How the tests and the benchmarks start the browser.
import { existsSync } from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const folders = (process.env.PATH ?? '').split(path.delimiter);
const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);

/** @type {import('@playwright/test').LaunchOptions} */
export const launchOptions = {
  executablePath: process.env.CHROME_PATH ?? onPath,
  args: ['--disable-gpu', '--disable-quic'],
};
