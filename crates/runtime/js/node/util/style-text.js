// `util.styleText`.
'use strict';

const { checkType, invalidArgValue } = require('../../web/errors.js');
const { theme } = require('../../web/inspect/colors.js');

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{ validateStream?: boolean, stream?: { isTTY?: boolean } }} [options]
 */
function styleText(format, text, { validateStream = true, stream } = {}) {
  checkType(text, 'string', 'text');
  const styles = [format].flat().filter((name) => name !== 'none');
  const codes = styles.map((name) => {
    if (theme.colors[name]) return theme.colors[name];
    if (`${name}`.startsWith('#')) binding('host').refuse('util.styleText with a hexadecimal colour');
    const names = Object.getOwnPropertyNames(theme.colors).map((each) => `'${each}'`);
    throw invalidArgValue('format', name, `must be one of: ${names.join(', ')}`);
  });
  const forced = ['', '1', '2', '3', 'true'].includes(require('../builtins/process.js').env.FORCE_COLOR);
  if (rules.styleTextChecksStream && validateStream && !stream?.isTTY && !forced) return text;
  return codes.reduceRight((inner, [on, off]) => {
    const [opening, closing] = [`\x1b[${on}m`, `\x1b[${off}m`];
    // A style that ends inside the text hands back to this one. Bold and dim share the code that ends them.
    const resumed = off === 22 ? closing + opening : opening;
    const body = rules.styleTextNests
      ? inner.replaceAll(closing, (_, at) => (at + closing.length < inner.length ? resumed : closing))
      : inner;
    return opening + body + closing;
  }, text);
}

module.exports = { styleText };
