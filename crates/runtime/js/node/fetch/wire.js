// The head of a request as Node's `fetch` writes it.
'use strict';

const { fieldValue } = require('../http/fields.js');

/** @type {(request: import('./fetch.js').Outgoing) => [string, string][]} */
function wireHeaders({ method, url, headers, body, upload }) {
  const connection = method === 'HEAD' ? 'close' : (fieldValue(headers, 'connection') ?? 'keep-alive');
  const own = headers.filter(([name]) => !/^(host|connection|content-length)$/i.test(name));
  const defaults = Object.entries({
    accept: '*/*',
    'accept-language': '*',
    'sec-fetch-mode': 'cors',
    'user-agent': rules.fetchUserAgent,
    'accept-encoding': 'gzip, deflate',
  });
  /** @type {[string, string][]} */
  const fields = [['host', url.host], ['connection', connection], ...own];
  fields.push(...defaults.filter(([name]) => fieldValue(own, name) === undefined));
  if (upload) fields.push(['transfer-encoding', 'chunked']);
  else if (body?.length || /^(POST|PUT|PATCH)$/.test(method)) fields.push(['content-length', `${body?.length ?? 0}`]);
  return fields;
}

module.exports = { wireHeaders };
