// Terminal colours: `inspect.colors` and `inspect.styles`.
'use strict';

/** @type {Record<string, [number, number]>} Each name's codes for on and off. */
const colors = Object.assign(Object.create(null), {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
});

/**
 * @param {number} firstCode
 * @param {(hue: string) => string} nameOf
 */
function addPalette(firstCode, nameOf) {
  const off = nameOf('red').startsWith('bg') ? 49 : 39;
  ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'].forEach((hue, index) => {
    colors[nameOf(hue)] = [firstCode + index, off];
  });
}

/** @type {(hue: string) => string} */
const background = (hue) => `bg${hue[0].toUpperCase()}${hue.slice(1)}`;
/** @type {(hue: string) => string} */
const bright = (hue) => (hue === 'black' ? 'gray' : `${hue}Bright`);

addPalette(30, (hue) => hue);
addPalette(40, background);
Object.assign(colors, { framed: [51, 54], overlined: [53, 55] });
addPalette(90, bright);
addPalette(100, (hue) => background(bright(hue)));

const ALIASES = {
  gray: ['grey', 'blackBright'],
  bgGray: ['bgGrey', 'bgBlackBright'],
  dim: ['faint'],
  strikethrough: ['crossedout', 'strikeThrough', 'crossedOut'],
  hidden: ['conceal'],
  inverse: ['swapColors', 'swapcolors'],
  doubleunderline: ['doubleUnderline'],
};
for (const [name, aliases] of Object.entries(ALIASES)) {
  for (const alias of aliases) {
    Object.defineProperty(colors, alias, {
      get: () => colors[name],
      set(codes) {
        colors[name] = codes;
      },
    });
  }
}

/** @type {Record<string, string>} */
const styles = Object.assign(Object.create(null), {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
});

const theme = { colors, styles };

/** @type {(text: string, style: string) => string} */
function stylize(text, style) {
  const codes = theme.colors[theme.styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

module.exports = { stylize, theme };
