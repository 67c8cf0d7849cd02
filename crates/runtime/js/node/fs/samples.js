// The files under `samples/`, which the site serves: the first asynchronous call that needs one fetches it.
'use strict';

const { DiskNode, mount, nodeAt } = require('../disk.js');
const { send, siteUrl } = require('../remote.js');
const { blame, relativeName } = require('./kernel.js');

/** The names that the site has answered for. From then on the disk alone decides. */
const answered = new Set();

/**
 * @param {string} path
 * @returns {string | undefined} Its name on the site, if it has to be fetched.
 */
function wanted(path) {
  const name = relativeName(path);
  return siteUrl && name?.startsWith('samples/') && !answered.has(name) && !nodeAt(path) ? name : undefined;
}

/**
 * Mounts the file if the site has it.
 * @param {string} name
 * @param {TaskInfo} call
 * @param {import('./call.js').Job} step
 * @param {(error: Error | null) => void} done
 */
function fetch(name, { api, callback }, step, done) {
  const url = siteUrl + name.split('/').map(encodeURIComponent).join('/');
  send({ api, callback }, { method: 'GET', url, headers: [], followsRedirects: true }, (failure, response) => {
    if (failure || (response.status !== 200 && response.status !== 404))
      return done(blame(step.name, step.input)('EIO'));
    if (response.status === 200 && wanted(name)) {
      const node = mount(`${binding('host').root}/${name}`, new DiskNode('file', 0o644));
      Object.assign(node, { bytes: response.body, size: response.body.length });
    }
    answered.add(name);
    done(null);
  });
}

module.exports = { fetch, wanted };
