// The few shapes that a picture is made of, so that a canvas and an SVG show the same.

export const WIDTH = 1280;
export const HEIGHT = 720;

/**
 * @typedef {{ size: number, mono?: boolean, bold?: boolean }} Font
 * @typedef {{ text: string, font: Font, colour: string }} Span
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {Area & { kind: 'box', radius: number, colour: string, opacity: number }} Box
 * @typedef {{ kind: 'line', points: number[][], width: number, colour: string }} Line
 * @typedef {{ kind: 'text', x: number, y: number, spans: Span[] }} Text `y` is the baseline.
 * @typedef {Box | Line | Text} Shape
 */

/** Fonts that a slide program has too. Those of each list have nearly the same widths. */
const FAMILIES = {
  sans: "Arial, 'Liberation Sans', Helvetica, sans-serif",
  mono: "Menlo, 'DejaVu Sans Mono', Consolas, monospace",
};
const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d'));

/** @param {Font} font */
export const familyOf = (font) => (font.mono ? FAMILIES.mono : FAMILIES.sans);

/** @param {Font} font */
export const cssFont = (font) => `${font.bold ? 'bold ' : ''}${font.size}px ${familyOf(font)}`;

/** @param {Span[]} spans */
export function widthOf(spans) {
  let width = 0;
  for (const { text, font } of spans) {
    ruler.font = cssFont(font);
    width += ruler.measureText(text).width;
  }
  return width;
}

/** @type {(area: Area, colour: string, radius?: number, opacity?: number) => Box} */
export const box = (area, colour, radius = 0, opacity = 1) => ({ kind: 'box', ...area, colour, radius, opacity });

/** @type {(centre: number[], radius: number, colour: string, opacity?: number) => Box} */
export const dot = ([x, y], radius, colour, opacity) =>
  box({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, colour, radius, opacity);

/** @type {(points: number[][], width: number, colour: string) => Line} */
export const line = (points, width, colour) => ({ kind: 'line', points, width, colour });

/**
 * One line of text. What is wider than `room` is cut, with an ellipsis.
 * @type {(x: number, y: number, spans: Span[], room?: number) => Text}
 */
export function text(x, y, spans, room = Infinity) {
  if (widthOf(spans) <= room) return { kind: 'text', x, y, spans };
  /** @type {Span[]} */
  const kept = [];
  for (const span of spans) {
    const cut = { ...span, text: '' };
    kept.push(cut);
    for (const character of span.text) {
      if (widthOf([...kept, { ...span, text: `${character}…` }]) > room) {
        cut.text += '…';
        return { kind: 'text', x, y, spans: kept };
      }
      cut.text += character;
    }
  }
  return { kind: 'text', x, y, spans: kept };
}

/**
 * Breaks text into lines at its spaces.
 * @param {Span[]} spans
 * @param {number} room
 */
export function wrap(spans, room) {
  /** @type {Span[][]} */
  const lines = [[]];
  let mayBreak = false;
  for (const span of spans) {
    for (const word of span.text.match(/\S+\s*|\s+/g) ?? []) {
      const tooLong = widthOf([...lines[lines.length - 1], { ...span, text: word.trimEnd() }]) > room;
      if (mayBreak && tooLong) lines.push([]);
      const row = lines[lines.length - 1];
      const last = row.at(-1);
      if (last?.font === span.font && last.colour === span.colour) last.text += word;
      else row.push({ ...span, text: word });
      mayBreak = /\s$/.test(word);
    }
  }
  return lines;
}
