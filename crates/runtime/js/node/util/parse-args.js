// `util.parseArgs`.
'use strict';

const { codedError } = require('../../web/errors.js');

const { refuse } = binding('host');

/** @typedef {{ type: string, short?: string, multiple?: boolean, default?: unknown }} Option */
/** @typedef {{ name: string, rawName: string, index: number, value?: string, inlineValue?: boolean }} Given */

/** @type {(code: string, message: string) => Error} */
const fault = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** @type {(args: string[], options: Map<string, Option>) => any[]} */
function tokenize(args, options) {
  /** @type {any[]} */
  const tokens = [];
  let index = 0;
  /** @type {(name: string, rawName: string, attached: string | undefined) => void} */
  const addOption = (name, rawName, attached) => {
    const token = { kind: 'option', name, rawName, index };
    const takesNext = attached === undefined && options.get(name)?.type === 'string' && index + 1 < args.length;
    const value = takesNext ? args[++index] : attached;
    tokens.push({ ...token, value, inlineValue: value === undefined ? undefined : !takesNext });
  };
  /** A letter that takes a value takes the rest of the word. @param {string} letters */
  const addLetters = (letters) => {
    for (let at = 0; at < letters.length; at++) {
      const [name, option] = [...options].find(([, { short }]) => short === letters[at]) ?? [letters[at]];
      const rest = option?.type === 'string' ? letters.slice(at + 1) : '';
      addOption(name, `-${letters[at]}`, rest || undefined);
      if (rest) return;
    }
  };

  for (let hasEnded = false; index < args.length; index++) {
    const word = args[index];
    const [, name, attached] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (hasEnded || !/^-./s.test(word)) {
      tokens.push({ kind: 'positional', index, value: word });
    } else if (word === '--') {
      hasEnded = true;
      tokens.push({ kind: 'option-terminator', index });
    } else if (name === undefined) {
      addLetters(word.slice(1));
    } else {
      addOption(name, `--${name}`, attached);
    }
  }
  return tokens;
}

/** @type {(given: Given, option: Option | undefined, allowsPositionals: boolean) => void} */
function checkOption({ name, rawName, value, inlineValue }, option, allowsPositionals) {
  if (!option) {
    const advice =
      ". To specify a positional argument starting with a '-', place it at the end of the command after '--', " +
      `as in '-- ${JSON.stringify(rawName)}`;
    throw fault('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowsPositionals ? advice : ''}`);
  }
  const spelt = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'boolean') {
    if (value !== undefined) throw fault('INVALID_OPTION_VALUE', `Option '${spelt}' does not take an argument`);
  } else if (value === undefined) {
    throw fault('INVALID_OPTION_VALUE', `Option '${spelt} <value>' argument missing`);
  } else if (!inlineValue && /^-./s.test(value)) {
    const short = rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`;
    throw fault(
      'INVALID_OPTION_VALUE',
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use '--${name}=-XYZ'${short}.`,
    );
  }
}

/** @param {Option} option */
function isWellFormed(option) {
  const { type, short = 'a', multiple = false } = option ?? {};
  const defaults = option?.default === undefined ? [] : multiple ? option.default : [option.default];
  const hasFittingDefault = Array.isArray(defaults) && defaults.every((value) => typeof value === type);
  return ['string', 'boolean'].includes(type) && short.length === 1 && multiple === !!multiple && hasFittingDefault;
}

/** @param {Record<string, any>} config */
function parseArgs(config = {}) {
  const { strict = true, allowPositionals = !strict } = config;
  const args = config.args ?? require('../builtins/process.js').argv.slice(2);
  /** @type {Map<string, Option>} */
  const options = new Map(Object.entries(config.options ?? {}));
  const areWords = Array.isArray(args) && args.every((word) => typeof word === 'string');
  if (!areWords || ![...options.values()].every(isWellFormed)) refuse('util.parseArgs with an invalid configuration');

  const tokens = tokenize(args, options);
  const result = { values: Object.create(null), positionals: /** @type {string[]} */ ([]) };
  for (const token of tokens) {
    if (token.kind === 'positional') {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw fault('UNEXPECTED_POSITIONAL', message);
      result.positionals.push(token.value);
    } else if (token.kind === 'option') {
      const mayNegate = config.allowNegative && rules.parsesNegatedOptions && token.value === undefined;
      const isNegated = mayNegate && token.name.startsWith('no-');
      if (isNegated) token.name = token.name.slice('no-'.length);
      const option = options.get(token.name);
      if (strict) checkOption(token, isNegated && option?.type !== 'boolean' ? undefined : option, allowPositionals);
      const value = token.value ?? !isNegated;
      if (option?.multiple) (result.values[token.name] ??= []).push(value);
      else result.values[token.name] = value;
    }
  }
  for (const [name, option] of options) if (option.default !== undefined) result.values[name] ??= option.default;
  return config.tokens ? { ...result, tokens } : result;
}

module.exports = { parseArgs };
