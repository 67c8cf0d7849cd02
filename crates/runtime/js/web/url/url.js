// `URL`.
'use strict';

const { refuseCalls } = require('../../language/unmodelled.js');
const { Slots, expose, inspectCustom, needArguments, showAs } = require('../interface.js');

const parser = binding('url');
const searchParams = () => require('./search-params.js');

/** @type {InstanceType<typeof Slots<{ parts: UrlParts, params?: object }>>} */
const slots = new Slots('URL');
const FIELDS = /** @type {const} */ ([
  ...['href', 'origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search'],
  ...['searchParams', 'hash'],
]);

/** @param {ReturnType<typeof parser.parse>} result */
function partsOf(result) {
  if (result === 'international') binding('host').refuse('an internationalised domain name in a URL');
  return typeof result === 'string' ? undefined : result;
}

/** @type {(input: unknown, base?: unknown) => UrlParts | undefined} */
const tryParse = (input, base) => partsOf(parser.parse(`${input}`, base === undefined ? undefined : `${base}`));

/** @type {(input: unknown, base?: unknown) => never} */
function throwInvalid(input, base) {
  if (rules.urlErrorIsNative) {
    const details = { code: 'ERR_INVALID_URL', input: `${input}`, ...(base !== undefined && { base: `${base}` }) };
    throw Object.assign(new TypeError('Invalid URL'), details);
  }
  // The older error has its code after its input.
  const error = require('../errors.js').codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
  Reflect.deleteProperty(error, 'code');
  throw Object.assign(error, { input: `${input}`, code: 'ERR_INVALID_URL' });
}

/** @type {(url: object, part: string, value: string) => void} */
function change(url, part, value) {
  const state = slots.of(url);
  state.parts =
    part === 'href'
      ? (tryParse(value) ?? throwInvalid(value))
      : (partsOf(parser.update(state.parts.href, part, value)) ?? state.parts);
}

class URL {
  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base = undefined) {
    if (rules.urlNeedsArgument) needArguments(arguments.length, 'url');
    slots.set(this, { parts: tryParse(input, base) ?? throwInvalid(input, base) });
  }

  toString() {
    return slots.of(this).parts.href;
  }

  /** @type {InspectHook} */
  [inspectCustom](depth, options) {
    if (depth !== null && depth < 0) return this;
    if (options.showHidden) binding('host').refuse('printing a URL with its hidden properties');
    const fields = Object.fromEntries(FIELDS.map((name) => [name, Reflect.get(this, name)]));
    return showAs(this, fields, options.depth, options);
  }

  get searchParams() {
    const state = slots.of(this);
    if (!state.params) {
      state.params = new (searchParams().URLSearchParams)(state.parts.search);
      searchParams().slots.of(state.params).changed = (query) => change(this, 'search', query);
    }
    return state.params;
  }

  toJSON() {
    return slots.of(this).parts.href;
  }
}

for (const part of FIELDS.filter((name) => name !== 'searchParams')) {
  /** @type {(this: object, value: unknown) => void} */
  const set = function (value) {
    change(this, part, `${value}`);
    const { params, parts } = slots.of(this);
    if (params) searchParams().slots.of(params).pairs = searchParams().parsePairs(parts.search);
  };
  Object.defineProperty(URL.prototype, part, {
    get() {
      return Reflect.get(slots.of(this).parts, part);
    },
    set: part === 'origin' ? undefined : set,
    configurable: true,
  });
}
expose(URL);
if (rules.hasUrlParse) {
  Object.assign(URL, {
    /** @type {(input: unknown, base?: unknown) => boolean} */
    canParse(input, base = undefined) {
      needArguments(arguments.length, 'url');
      return tryParse(input, base) !== undefined;
    },
    /** @type {(input: unknown, base?: unknown) => URL | null} */
    parse(input, base = undefined) {
      needArguments(arguments.length, 'url');
      return tryParse(input, base) ? new URL(input, base) : null;
    },
  });
}
refuseCalls(URL, 'URL', ['createObjectURL', 'revokeObjectURL']);

module.exports = { URL };
