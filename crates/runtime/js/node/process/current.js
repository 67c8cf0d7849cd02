// What the library knows of the process without loading `process`, which most snippets never need.
'use strict';

const PID = 4242;

/** @type {Record<string, string>} The variables behind `process.env`. */
const environment = {
  HOME: '/home/node',
  LANG: 'en_US.UTF-8',
  PATH: '/usr/local/bin:/usr/bin:/bin',
  PWD: binding('host').cwd,
};

/** @type {{ process?: any }} The `process` object, once the program has loaded it. */
const current = {};

module.exports = { PID, current, environment };
