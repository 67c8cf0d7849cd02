// The older URL API: `url.parse`, `url.format` and `url.resolve`.
'use strict';

const querystring = require('../builtins/querystring.js');
const { checkType } = require('../../web/errors.js');
const { percentEncode } = require('../../web/url/percent.js');

const { refuse } = binding('host');
const FIELDS = [
  'protocol',
  'slashes',
  'auth',
  'host',
  'port',
  'hostname',
  'hash',
  'search',
  'query',
  'pathname',
  'path',
  'href',
];
/** The schemes whose host always follows `//`. */
const SLASHED = /^(https?|wss?|ftp|gopher|file):$/;

/** @type {(text: string, mark: string) => [string, string | null]} What precedes a mark, and the rest if it occurs. */
function cut(text, mark) {
  const at = text.indexOf(mark);
  return at < 0 ? [text, null] : [text.slice(0, at), text.slice(at)];
}

/**
 * Fills in the user and the host from the start of `text`, and gives what follows them.
 * @type {(url: any, text: string) => string}
 */
function takeAuthority(url, text) {
  const [, auth, hostname, port, rest] =
    /^(?:([^/?#]*)@)?(\[[\da-f:.]+\]|[\w.+-]*)(?::(\d*))?([^]*)$/i.exec(text) ?? [];
  if (!/^([/?#]|$)/.test(rest)) refuse('url.parse of a host name with unusual characters');
  if (auth !== undefined) url.auth = decodeURIComponent(auth);
  url.host = hostname.toLowerCase() + (port ? `:${port}` : '');
  url.port = port || null;
  url.hostname = hostname.toLowerCase().replace(/^\[|\]$/g, '');
  return hostname.startsWith('[') && !rest.startsWith('/') ? `/${rest}` : rest;
}

/** @param {any} url */
function format(url) {
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const bracketed = /^[^[].*:|^:/.test(url.hostname ?? '') ? `[${url.hostname}]` : url.hostname;
  let host = url.host || (bracketed ? bracketed + (url.port ? `:${url.port}` : '') : '');
  if (host && url.auth) host = `${encodeURIComponent(url.auth).replaceAll('%3A', ':')}@${host}`;
  let pathname = percentEncode(url.pathname || '', /[#?]/g);
  if (url.slashes || (host && SLASHED.test(protocol))) {
    host = `//${host}`;
    pathname = pathname.replace(/^[^/]/, '/$&');
  } else if (protocol === 'file:') host = '//';
  const search = percentEncode(url.search || querystring.stringify(url.query), /#/g).replace(/^[^?]/, '?$&');
  return protocol + host + pathname + search + (url.hash || '').replace(/^[^#]/, '#$&');
}

class Url {
  constructor() {
    for (const field of FIELDS) Reflect.set(this, field, null);
  }

  /** @type {(this: any, text: string, parsesQuery?: boolean, slashesDenoteHost?: boolean) => Url} */
  parse(text, parsesQuery, slashesDenoteHost) {
    checkType(text, 'string', 'url');
    let rest = text.trim().replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/'));
    const isBarePath = !slashesDenoteHost && /^\/\/?(?!\/)[^\s?#@]*(\?[^\s#]*)?$/.test(rest);
    this.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
    rest = rest.slice(this.protocol?.length);
    if (this.protocol !== 'javascript:' && !isBarePath) {
      if (rest.startsWith('//') && (this.protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
        this.slashes = true;
        rest = takeAuthority(this, rest.slice(2));
      } else if (this.protocol && !SLASHED.test(this.protocol)) rest = takeAuthority(this, rest);
      rest = percentEncode(rest, /[\t\n\r "'<>\\^`{|}]/g);
    }
    [rest, this.hash] = cut(rest, '#');
    [rest, this.search] = cut(rest, '?');
    this.query = this.search?.slice(1) ?? null;
    if (parsesQuery) this.query = querystring.parse(this.query);
    this.pathname = rest || (this.hostname && SLASHED.test(this.protocol) ? '/' : null);
    this.path = (this.pathname ?? '') + (this.search ?? '') || null;
    this.href = isBarePath ? this.path : format(this);
    return this;
  }

  format() {
    return format(this);
  }
}
require('../../language/unmodelled.js').refuseCalls(Url.prototype, 'Url.prototype', [
  'resolve',
  'resolveObject',
  'parseHost',
]);

/**
 * Resolves where the old algorithm and the standard one agree: from a web address or an absolute path.
 * @type {(from: string, to: string) => string}
 */
function resolve(from, to) {
  const ordinary = /^(https?:\/\/[a-z\d.-]+(:(?!80\b|443\b)\d+)?(?=[/?#]|$))?(?!\/\/)[\w./?#&=+,~-]*$/;
  if (!/^(https?:|\/)/.test(from) || !ordinary.test(from) || !ordinary.test(to))
    refuse('url.resolve of unusual addresses');
  const { URL } = require('../../web/url/url.js');
  const standIn = 'ftp://root';
  const href = `${new URL(to, new URL(from, standIn))}`;
  return href.startsWith(standIn) ? href.slice(standIn.length) : href;
}

module.exports = { Url, format, resolve };
