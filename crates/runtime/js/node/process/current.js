// What the library knows of the process without loading `process`, which most snippets never need.
'use strict';

const PID = 4242;

/** @type {Record<string, string>} The variables behind `process.env`. */
const environment = {
  HOME: '/home/node',
  LANG: 'en_US.UTF-8',
  PATH: '/usr/local/bin:/usr/bin:/bin',
  PWD: binding('host').cwd,
  ...(binding('host').hasProject && binding('project').launch.environment),
};

/**
 * `process` and its own `nextTick`, once the program has loaded them. `children` sends a signal to each, by its pid.
 * @type {{
 *   process?: any, nextTick?: Function, isWorker?: boolean, mainModule?: object,
 *   children?: Map<number, (signal: number) => true>, onFatalSignal?: (name: string) => void,
 * }}
 */
const current = {};

/** Whether the program has replaced `process.nextTick`, as fake timers do. Node's own modules then call the new one. */
const nextTickIsReplaced = () => current.process !== undefined && current.process.nextTick !== current.nextTick;

module.exports = { PID, current, environment, nextTickIsReplaced };
