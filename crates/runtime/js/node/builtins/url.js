// `url`.
'use strict';

const { checkType, codedError, invalidArgType } = require('../../web/errors.js');
const { exportLazily } = require('../../language/lazy-exports.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { percentEncode } = require('../../web/url/percent.js');
const { URL } = require('../../web/url/url.js');

const legacy = () => require('../url/legacy.js');
let warnedOfParse = !rules.warnsOfUrlParse;

function warnOfParse() {
  if (warnedOfParse || require('../project/callers.js').isCalledByPackage()) return;
  warnedOfParse = true;
  const message =
    '`url.parse()` behavior is not standardized and prone to errors that have security implications. ' +
    'Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.';
  require('../process/warnings.js').warn(message, 'DeprecationWarning', 'DEP0169');
}

/** @type {(text: any, parsesQuery?: boolean, slashesDenoteHost?: boolean) => object} */
function parse(text, parsesQuery, slashesDenoteHost) {
  warnOfParse();
  const { Url } = legacy();
  return text instanceof Url ? text : new Url().parse(text, parsesQuery, slashesDenoteHost);
}

/** @type {(from: string, to: string) => string} */
function resolve(from, to) {
  warnOfParse();
  return legacy().resolve(from, to);
}

/** @type {(url: any, options?: Record<string, boolean>) => string} */
function format(url, options) {
  if (typeof url === 'string') return legacy().format(parse(url));
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', 'one of type object or string', url);
  if (!(url instanceof URL)) return legacy().format(url);
  const { auth = true, search = true, fragment = true, unicode } = options ?? {};
  if (unicode && `${url}`.includes('xn--')) refuse('an internationalised domain name in a URL');
  const without = { ...(!auth && { username: '', password: '' }), ...(!search && { search: '' }) };
  return `${Object.assign(new URL(url), without, fragment ? {} : { hash: '' })}`;
}

/** @type {(path: string, options?: { windows?: boolean }) => object} */
function pathToFileURL(path, options) {
  if (options?.windows) refuse('the windows option of url.pathToFileURL');
  checkType(path, 'string', 'path');
  const absolute = require('./path.js').resolve(path);
  const slash = path.endsWith('/') && absolute !== '/' ? '/' : '';
  const unsafe = rules.fileUrlsEscapeMore ? /[\t\n\r %\\?#[\]^|~]/g : /[\t\n\r %\\?#]/g;
  return new URL(`file://${percentEncode(absolute + slash, unsafe)}`);
}

/** @type {(given: any, options?: { windows?: boolean }) => string} */
function fileURLToPath(given, options) {
  if (options?.windows) refuse('the windows option of url.fileURLToPath');
  const url = typeof given === 'string' ? new URL(given) : given;
  if (!url?.href) throw invalidArgType('path', 'of type string or an instance of URL', given);
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname !== '') {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  if (/%2f/i.test(url.pathname)) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(url.pathname);
}

/** @param {any} url */
function urlToHttpOptions(url) {
  const { protocol, hash, search, pathname, href, port, username, password } = url;
  const hostname = url.hostname?.replace(/^\[|\]$/g, '');
  const added = rules.urlOptionsKeepAddedFields ? url : {};
  const options = {
    ...added,
    protocol,
    hostname,
    hash,
    search,
    pathname,
    path: (pathname || '') + (search || ''),
    href,
  };
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return rules.urlOptionsAreBare ? Object.setPrototypeOf(options, null) : options;
}

module.exports = {
  parse,
  resolve,
  format,
  URL,
  pathToFileURL,
  fileURLToPath,
  urlToHttpOptions,
};
exportLazily(module.exports, {
  Url: () => legacy().Url,
  URLSearchParams: () => require('../../web/url/search-params.js').URLSearchParams,
});
refuseCalls(module.exports, 'url', [
  'resolveObject',
  'URLPattern',
  'domainToASCII',
  'domainToUnicode',
  'fileURLToPathBuffer',
]);
