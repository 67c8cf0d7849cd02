// What llhttp, Node's parser, finds wrong with a line of a message, and where. Rarer faults are refused.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { METHODS } = require('./vocabulary.js');

/** @typedef {{ code: string, reason: string, at: number }} Fault `at` counts the bytes accepted before it. */
/**
 * A fault's pattern matches the bytes that are accepted. The older parser treats a `strict` one in some other way.
 * @typedef {[pattern: RegExp, code: string, reason: string, strict?: boolean]} Mistake
 */
/** @typedef {{ mistakes: Mistake[], proper: RegExp }} Grammar */

const STRICT = true;
/** The methods of RTSP and HTTP/2, which the parser also follows letter by letter. */
const FOREIGN_METHODS = [
  'ANNOUNCE',
  'DESCRIBE',
  'FLUSH',
  'GET_PARAMETER',
  'PAUSE',
  'PLAY',
  'PRI',
  'RECORD',
  'REDIRECT',
  'SETUP',
  'SET_PARAMETER',
  'TEARDOWN',
];
const REQUEST_STARTS = [...METHODS, ...FOREIGN_METHODS].map((method) => `${method} `);
const UNKNOWN_VERSION = /^(\S+ \S+ )?HTTP\/(?!0\.9|1\.[01]|2\.0)\d\.\d/;

/** @type {Grammar} */
const REQUEST_LINE = {
  mistakes: [
    [/^\S+ \/[!-"$->@-~]*(?=[\x80-\xff])/, 'INVALID_URL', 'Invalid char in url path', STRICT],
    [/^\S+ \/[!-~]* (?=[^HIR\s])/, 'INVALID_CONSTANT', rules.httpStartFault],
    [UNKNOWN_VERSION, 'INVALID_VERSION', 'Invalid HTTP version'],
    [/^\S+ \S+ HTTP\/1\.[01]\n/, 'INVALID_VERSION', 'Expected CRLF after version', STRICT],
  ],
  proper: /^(CONNECT |\S+ (?=[/*]|[a-z]+:\/\/))[!-~]+ HTTP\/1\.[01]\r\n/i,
};

/** @type {Grammar} */
const STATUS_LINE = {
  mistakes: [
    [/^HTTP\/\d(?=[^.])/, 'INVALID_VERSION', 'Expected dot'],
    [UNKNOWN_VERSION, 'INVALID_VERSION', 'Invalid HTTP version'],
    [/^\S+ \d{0,2}(?=\D)/, 'INVALID_STATUS', 'Invalid status code', STRICT],
    [/^\S+ \d{3} [^\r\n]*\n/, 'CR_EXPECTED', 'Missing expected CR after response line', STRICT],
  ],
  proper: /^HTTP\/1\.[01] \d{3}( [^\r\n]*)?\r\n/,
};

const NAME = "[\\w^`!#$%&'*+.|~-]";
const FIELD = `^${NAME}+:[\\t ]*`;
const VALUE = '[\\t -~\\x80-\\xff]*';
const FILLED = `${FIELD}[!-~\\x80-\\xff]${VALUE}`;

/** @type {Grammar} */
const FIELD_LINE = {
  mistakes: [
    [RegExp(`^${NAME}+(?=\r)`), 'INVALID_HEADER_TOKEN', 'Invalid header token'],
    [RegExp(`^(?=:)|^${NAME}+(?!${NAME}|:|$)`), 'INVALID_HEADER_TOKEN', 'Invalid header token', STRICT],
    [/^content-length: *\d*(?=[^\d\s])/i, 'INVALID_CONTENT_LENGTH', 'Invalid character in Content-Length'],
    [RegExp(`${FILLED}\r(?=[^\n])`), 'LF_EXPECTED', 'Missing expected LF after header value'],
    [RegExp(`${FILLED}(?=\n)`), 'CR_EXPECTED', 'Missing expected CR after header value', STRICT],
    [RegExp(`${FIELD}${VALUE}(?=[^\t\n\r -~\x80-\xff])`), 'INVALID_HEADER_TOKEN', 'Invalid header value char'],
  ],
  proper: RegExp(`^\r\n|(?!content-length:(?! *\\d{1,15} *\r))${FIELD}${VALUE}\r\n`, 'i'),
};

/** The fields that may not follow each of the two that frame a body. @type {Record<string, Mistake[]>} */
const CLASHES = {
  'content-length': [
    [/^content-length: *(?=\S)/i, 'UNEXPECTED_CONTENT_LENGTH', 'Duplicate Content-Length'],
    [
      /^transfer-encoding:/i,
      'INVALID_TRANSFER_ENCODING',
      "Transfer-Encoding can't be present with Content-Length",
      STRICT,
    ],
  ],
  'transfer-encoding': [
    [/^content-length:/i, 'INVALID_CONTENT_LENGTH', "Content-Length can't be present with Transfer-Encoding", STRICT],
  ],
};

/** The lines between the chunks of a body, by the parser's state. @type {Record<string, Grammar>} */
const CHUNK_LINES = {
  chunkSize: {
    mistakes: [[/^(?=[^\da-f])|^[\da-f]+(?=[^\da-f;\s])/i, 'INVALID_CHUNK_SIZE', 'Invalid character in chunk size']],
    proper: /^[\da-f]{1,12}(;[\w-]{1,999}(=[\w-]{1,999}|="[\w -]{0,999}")?){0,8}\r\n/i,
  },
  chunkEnd: { mistakes: [[/^(?=[^\r\n])/, 'STRICT', 'Expected LF after chunk data', STRICT]], proper: /^\r\n/ },
  trailers: FIELD_LINE,
};

/** @type {(line: string) => never} */
const refuseLine = (line) => refuse(`the HTTP parser's answer to the line ${JSON.stringify(line.slice(0, 40))}`);

/**
 * @param {string} line With its line break, unless the rest is yet to come.
 * @param {Grammar} grammar
 * @param {Mistake[]} [clashes]
 * @returns {Fault | undefined}
 */
function faultInLine(line, { mistakes, proper }, clashes = []) {
  const isProper = proper.test(line);
  for (const [pattern, code, reason, strict] of isProper ? clashes : [...clashes, ...mistakes]) {
    const accepted = pattern.exec(line)?.[0];
    if (accepted === undefined) continue;
    return strict && !rules.httpParserIsStrict ? refuseLine(line) : { code, reason, at: accepted.length };
  }
  return isProper || !line.endsWith('\n') ? undefined : refuseLine(line);
}

/**
 * A message is rejected at the first letter that no method, or `HTTP/`, has there.
 * @type {(line: string, isRequest: boolean) => Fault | undefined}
 */
function faultInFirstLine(line, isRequest) {
  const words = isRequest ? REQUEST_STARTS : ['HTTP/'];
  if (isRequest && FOREIGN_METHODS.includes(line.slice(0, line.indexOf(' ')))) refuseLine(line);
  if (words.some((word) => line.startsWith(word) || word.startsWith(line))) {
    return faultInLine(line, isRequest ? REQUEST_LINE : STATUS_LINE);
  }
  let at = 0;
  while (words.some((word) => word.startsWith(line.slice(0, at + 1)))) at++;
  if (isRequest) return { code: 'INVALID_METHOD', reason: 'Invalid method encountered', at };
  return { code: 'INVALID_CONSTANT', reason: rules.httpStartFault, at };
}

/**
 * The first fault in as much of a head as has come.
 * @param {string} text
 * @param {boolean} isRequest
 * @param {number} room The limit on the target or reason, the names and the values, together.
 * @returns {Fault | undefined}
 */
function faultInHead(text, isRequest, room) {
  const first = text.search(/[^\r\n]|$/);
  /** @type {Mistake[] | undefined} */
  let clashes;
  for (let start = first, line = ''; start < text.length && line !== '\r\n'; start += line.length) {
    line = text.slice(start, text.indexOf('\n', start) + 1 || undefined);
    const fault = start === first ? faultInFirstLine(line, isRequest) : faultInLine(line, FIELD_LINE, clashes);
    if (fault) return { ...fault, at: start + fault.at };
    const content = line.trimEnd();
    room -= content.replace(start === first ? /^HTTP\S+ \d+ ?|^\S+ | HTTP\S+$/g : /:\s*/, '').length;
    if (room <= 0) return { code: 'HEADER_OVERFLOW', reason: 'Header overflow', at: start + content.length + 1 };
    clashes ??= CLASHES[/^(content-length|transfer-encoding):/i.exec(line)?.[1].toLowerCase() ?? ''];
  }
  return undefined;
}

module.exports = { CHUNK_LINES, faultInHead, faultInLine, refuseLine };
