// A plain file server for the built site, under a sub-path and a strict policy, with endpoints that misbehave.
//
//   /some/sub/path/…                 the site
//   /api/echo                        the request's method, headers and body, as JSON
//   /api/delay?ms=200&body=text      answers after that long; `status` is optional
//   /api/endless                     sends a little at a time and never ends
//   /api/silent                      never answers
//   /api/oversized?megabytes=8       a large body
//   /api/no-cors                     answers without CORS headers
//   /api/count?url=/api/echo%3Fa     how many requests that path and query have had
//
// The site is on 127.0.0.1. The same port on `localhost` serves as another origin.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const DIST = process.env.HEXLOOP_DIST ?? fileURLToPath(new URL('../../dist', import.meta.url));
const SUB_PATH = '/some/sub/path/';
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  'connect-src *',
].join('; ');
/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.xz': 'application/x-xz',
};

/**
 * @typedef {object} Call
 * @property {import('node:http').IncomingMessage} request
 * @property {import('node:http').ServerResponse} response
 * @property {URLSearchParams} query
 * @property {Map<string | null, number>} counts
 */

/** @type {Record<string, (call: Call) => unknown>} */
const endpoints = {
  async echo({ request, response }) {
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ method: request.method, headers: request.headers, body: await text(request) }));
  },
  delay({ response, query }) {
    response.statusCode = Number(query.get('status') ?? 200);
    setTimeout(() => response.end(query.get('body') ?? 'done'), Number(query.get('ms')));
  },
  endless({ response }) {
    const drip = setInterval(() => response.write('more\n'), 50);
    response.on('close', () => clearInterval(drip));
  },
  silent() {},
  oversized: ({ response, query }) => response.end(Buffer.alloc(Number(query.get('megabytes') ?? 8) << 20, 'x')),
  'no-cors': ({ response }) => response.end('private'),
  count: ({ response, query, counts }) => response.end(String(counts.get(query.get('url')) ?? 0)),
};

/**
 * How the site is hosted. A test may change it while the server runs.
 * @typedef {object} Hosting
 * @property {string} root The folder that is served.
 * @property {boolean} [likeGitHubPages] Whether a browser may keep a file for ten minutes without asking again.
 * @property {503 | 'hangs'} [outage]
 */

/** @type {(hosting: Hosting, pathname: string, request: Call['request'], response: Call['response']) => Promise<unknown>} */
async function sendFile({ root, likeGitHubPages, outage }, pathname, request, response) {
  if (outage === 'hangs') return;
  if (outage) return response.writeHead(outage).end('unavailable');
  // Parsing the URL has resolved every `..`, and the path is not decoded again.
  const file = path.join(root, pathname.slice(SUB_PATH.length) || 'index.html');
  const body = pathname.startsWith(SUB_PATH) && (await readFile(file).catch(() => undefined));
  if (!body) return response.writeHead(404).end('not found');
  if (likeGitHubPages) {
    const etag = `"${createHash('md5').update(body).digest('hex')}"`;
    response.setHeader('cache-control', 'max-age=600').setHeader('etag', etag).setHeader('vary', 'Accept-Encoding');
    if (request.headers['if-none-match'] === etag) return response.writeHead(304).end();
  }
  const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
  response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY }).end(body);
}

/** Serves `root` on a free port. `url` is the site's address, and `counts` maps a path and query to its requests. */
export async function startServer(root = DIST) {
  /** @type {Hosting} */
  const hosting = { root };
  const counts = new Map();
  const server = createServer((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost');
    if (request.method !== 'OPTIONS') counts.set(request.url, (counts.get(request.url) ?? 0) + 1);
    const name = /^\/api\/(.+)/.exec(pathname)?.[1] ?? '';
    if (!Object.hasOwn(endpoints, name)) return sendFile(hosting, pathname, request, response);
    if (name !== 'no-cors') {
      for (const what of ['origin', 'headers', 'methods']) response.setHeader(`access-control-allow-${what}`, '*');
    }
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    endpoints[name]({ request, response, query, counts });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${SUB_PATH}`,
    counts,
    hosting,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Playwright's global set-up: one server for the whole suite, whose address becomes `baseURL`. */
export default async function serveSuite() {
  const { url, close } = await startServer();
  process.env.HEXLOOP_URL = url;
  return close;
}
