// An ESLint rule for the runtime's JavaScript library: a file may require its own layer and those below it, and no
// require may close a cycle. A require inside a function counts too, since loading late hides a cycle and does not
// remove it.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { tokenize } from 'espree';

/** Each layer, with the layers that it may require. @type {Record<string, string[]>} */
const MAY_REQUIRE = {
  language: ['language'],
  web: ['language', 'web'],
  node: ['language', 'web', 'node'],
  browser: ['language', 'web', 'browser'],
};

/** @type {Map<string, string[]>} */
const requiredByFile = new Map();

/** @type {(from: string, specifier: string) => string} */
const resolve = (from, specifier) => path.resolve(path.dirname(from), specifier);

/**
 * The files that a file on disk requires.
 * @param {string} file
 * @returns {string[]}
 */
function requiredBy(file) {
  let required = requiredByFile.get(file);
  if (required !== undefined) return required;
  required = [];
  const source = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const tokens = tokenize(source, { ecmaVersion: 'latest', sourceType: 'commonjs' });
  for (const [index, token] of tokens.entries()) {
    const argument = tokens[index + 2];
    if (token.value === 'require' && tokens[index + 1].value === '(' && argument.type === 'String') {
      required.push(resolve(file, argument.value.slice(1, -1)));
    }
  }
  requiredByFile.set(file, required);
  return required;
}

/**
 * The shortest chain of requires from one file to another, both included.
 * @type {(start: string, goal: string) => string[] | undefined}
 */
function chainBetween(start, goal) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    for (const next of requiredBy(file)) {
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

/** @type {import('eslint').Rule.RuleModule} */
export const layers = {
  meta: {
    type: 'problem',
    schema: [{ type: 'string', description: "The library's folder" }],
    messages: {
      missing: 'The library has no file {{file}}.',
      upward: 'The {{layer}} layer may not require {{file}}. Ask the platform for it: see language/platform.js.',
      cycle: 'This closes a cycle: {{chain}}.',
    },
  },
  create(context) {
    const nameOf = (/** @type {string} */ file) => path.relative(context.options[0], file).replaceAll(path.sep, '/');
    const layerOf = (/** @type {string} */ file) => nameOf(file).split('/')[0];
    const layer = layerOf(context.filename);
    return {
      CallExpression(node) {
        const [argument] = node.arguments;
        if (node.callee.type !== 'Identifier' || node.callee.name !== 'require' || argument?.type !== 'Literal') return;
        const target = resolve(context.filename, String(argument.value));
        const file = nameOf(target);
        const chain = chainBetween(target, context.filename);
        if (!existsSync(target)) {
          context.report({ node, messageId: 'missing', data: { file } });
        } else if (!MAY_REQUIRE[layer].includes(layerOf(target))) {
          context.report({ node, messageId: 'upward', data: { layer, file } });
        } else if (chain !== undefined) {
          const names = [context.filename, ...chain].map(nameOf);
          context.report({ node, messageId: 'cycle', data: { chain: names.join(' → ') } });
        }
      },
    };
  },
};
