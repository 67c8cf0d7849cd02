// Starts the system's own Firefox and WebKit over WebDriver. Playwright drives only its own builds of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Builder } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

/** Safari gives a worker this much stack. WebKitGTK gives it more, unless it is told otherwise. */
const SAFARIS_WORKER_STACK_BYTES = 512 * 1024;
const START_TIMEOUT_MS = 60_000;

/** @type {Record<string, { command: (port: number) => string[], env: object, capabilities: object }>} */
export const BROWSERS = {
  Firefox: {
    command: (port) => ['geckodriver', `--port=${port}`, '--websocket-port=0'],
    env: {},
    capabilities: {
      browserName: 'firefox',
      'moz:firefoxOptions': { binary: process.env.FIREFOX_PATH, args: ['-headless', '--width=1440', '--height=900'] },
    },
  },
  WebKit: {
    command: (port) => [
      'xvfb-run',
      '--auto-servernum',
      '--server-args=-screen 0 1440x900x24',
      'WebKitWebDriver',
      `--port=${port}`,
    ],
    env: { JSC_maxPerThreadStackUsage: String(SAFARIS_WORKER_STACK_BYTES), WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    capabilities: { browserName: 'MiniBrowser' },
  },
};

/**
 * Starts a browser with a fresh profile.
 * @param {string} name
 */
export async function startBrowser(name) {
  const { command, env, capabilities } = BROWSERS[name];
  const port = await findFreePort('127.0.0.1');
  const [program, ...args] = command(port);
  // In a process group of its own, the driver can be ended together with the browser and the X server.
  const server = spawn(program, args, { env: { ...process.env, ...env }, stdio: 'ignore', detached: true });
  await once(server, 'spawn');
  const endProcesses = () => process.kill(-server.pid);
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, START_TIMEOUT_MS);
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ width: 1440, height: 900 });
    return { driver, stop: () => driver.quit().finally(endProcesses) };
  } catch (error) {
    endProcesses();
    throw error;
  }
}
