// Lays one step out as a slide: the sentence above the code, the loop and the output.
/* global HexloopEditor -- web/editor/index.js defines it */
import { colour, tokenColour, tone } from './colours.js';
import { loop } from './loop.js';
import { HEIGHT, WIDTH, box, line, text, widthOf, wrap } from './shapes.js';

/**
 * `web/state/src/slides.rs` describes these.
 * @typedef {{ title: string, tone: string, room: number, items: [string, string][], total: number }} List
 * @typedef {object} Slide
 * @property {[string, boolean][]} sentence
 * @property {string} note
 * @property {string} tone
 * @property {number} file
 * @property {number | null} line
 * @property {number | null} active
 * @property {List[]} phases
 * @property {List[]} hub
 * @property {List} output
 * @property {string} clock
 * @property {string | null} thread
 * @typedef {{ caption: string, warning: string, files: [string, string][], slides: Slide[] }} Slides
 */
/** @import { Area, Shape, Span } from './shapes.js' */

const MARGIN = 32;
const [TOP, BOTTOM] = [112, 618];
const CODE = { x: MARGIN, y: TOP, width: 484, height: BOTTOM - TOP };
const LOOP = { x: 526, y: TOP, width: 510, height: BOTTOM - TOP };
const OUTPUT = { x: 1046, y: TOP, width: 202, height: BOTTOM - TOP };
const SMALL = { size: 14 };
/** The sizes that code may take. It gets the largest at which all of it fits. */
const CODE_SIZES = [18, 17, 16, 15, 14, 13, 12];
/** A longer line is cut before it is measured. */
const LONGEST_LINE = 200;

/**
 * @param {Slides} all
 * @param {Slide} slide
 * @param {number | null} marker Where the marker is, in phases from the first. It is between two while it travels.
 * @returns {Shape[]}
 */
export function layOut(all, slide, marker = slide.active) {
  return [
    box({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, colour('page')),
    ...sentence(slide),
    ...code(all.files[slide.file], slide),
    ...loop(LOOP, slide, marker),
    ...output(slide.output, all.slides[all.slides.length - 1].output),
    ...footer(all, slide),
  ];
}

/**
 * Text across the slide, in the largest of `sizes` at which it fits its height. What fits in none is cut.
 * @param {[string, boolean][]} pieces Each with whether it is code.
 * @param {{ top: number, height: number, sizes: number[], colour: string }} place
 */
function paragraph(pieces, { top, height, sizes, colour }) {
  const room = WIDTH - 2 * MARGIN - 16;
  const layouts = sizes.map((size) => {
    const spans = pieces.map(([text, mono]) => ({ text, colour, font: { size: mono ? size - 1 : size, mono } }));
    return { size, rows: wrap(spans, room), most: Math.floor(height / (size * 1.25)) };
  });
  const { size, rows, most } = layouts.find(({ rows, most }) => rows.length <= most) ?? layouts[layouts.length - 1];
  const kept = rows.length > most ? [...rows.slice(0, most - 1), rows.slice(most - 1).flat()] : rows;
  return kept.map((row, index) => text(MARGIN + 16, top + size * (1 + 1.25 * index), row, room + size));
}

/** @param {Slide} slide */
function sentence(slide) {
  const rows = paragraph(slide.sentence, { top: 26, height: 72, sizes: [26, 22, 19], colour: colour('text') });
  const height = rows[rows.length - 1].y + 8 - 26;
  return [box({ x: MARGIN, y: 26, width: 4, height }, tone(slide.tone), 2), ...rows];
}

/** @type {(area: Area, title: string) => Shape[]} */
const panel = (area, title) => [
  box(area, colour('card'), 10),
  text(area.x + 14, area.y + 24, [{ text: title, font: SMALL, colour: colour('muted') }], area.width - 28),
];

/** @type {(file: [string, string], slide: Slide) => Shape[]} */
function code([name, source], slide) {
  const lines = source.trimEnd().replaceAll('\t', '  ').split(/\r?\n/);
  const tokens = HexloopEditor.tokens(lines.map((line) => line.slice(0, LONGEST_LINE)).join('\n'));
  // Blank lines, as the notes leave them, are not worth their room.
  const numbered = tokens
    .map((row, index) => ({ row, number: index + 1 }))
    .filter(({ number }) => {
      return lines[number - 1].trim() !== '' || (number > 1 && lines[number - 2].trim() !== '');
    });

  const room = { width: CODE.width - 58, height: CODE.height - 46 };
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  /** @param {number} size */
  const columnsAt = (size) => Math.floor(room.width / widthOf([{ text: '0', colour: '', font: { size, mono: true } }]));
  const fits = (/** @type {number} */ size) =>
    longest <= columnsAt(size) && numbered.length * size * 1.5 <= room.height;
  const size = CODE_SIZES.find(fits) ?? CODE_SIZES[CODE_SIZES.length - 1];
  const font = { size, mono: true };
  const rows = numbered.flatMap(({ row, number }) => {
    const spans = row.map(([text, classes]) => ({ text, font, colour: tokenColour(classes) }));
    return wrap(spans, room.width).map((spans, index) => ({ spans, number, isFirst: index === 0 }));
  });

  // A long file turns by whole pages, so that an animation does not scroll at each step.
  const most = Math.floor(room.height / (size * 1.5));
  const lit = Math.max(
    0,
    rows.findIndex(({ number }) => number === slide.line),
  );
  const start = Math.max(0, Math.min(lit - (lit % most), rows.length - most));
  const shapes = panel(CODE, rows.length > most ? `${name} …` : name);
  for (const [index, { spans, number, isFirst }] of rows.slice(start, start + most).entries()) {
    const area = { ...CODE, y: CODE.y + 38 + index * size * 1.5, height: size * 1.5 };
    if (number === slide.line)
      shapes.push(box(area, tone(slide.tone), 0, 0.18), box({ ...area, width: 4 }, tone(slide.tone)));
    const label = [{ text: String(number), font, colour: colour('faint') }];
    if (isFirst) shapes.push(text(CODE.x + 36 - widthOf(label), area.y + size * 1.1, label));
    shapes.push(text(CODE.x + 48, area.y + size * 1.1, spans, room.width + size));
  }
  return shapes;
}

/**
 * @param {List} list
 * @param {number} size
 */
function outputRows({ items }, size) {
  return items.flatMap(([written, key]) => {
    const look = { font: { size, mono: true, bold: true }, colour: colour(key === 'error' ? key : 'text') };
    const lines = written.split('\n').flatMap((text) => wrap([{ text, ...look }], OUTPUT.width - 30));
    return lines.map((spans, index) => ({ spans, key, isFirst: index === 0 }));
  });
}

/**
 * @param {List} list
 * @param {List} last The output of the last slide, which decides the size for them all.
 */
function output(list, last) {
  const mostAt = (/** @type {number} */ size) => Math.floor((OUTPUT.height - 66) / (size * 1.5));
  const fits = (/** @type {number} */ size) => {
    const rows = outputRows(last, size);
    return rows.length <= mostAt(size) && rows.every((row) => row.isFirst && widthOf(row.spans) <= OUTPUT.width - 30);
  };
  const size = [18, 15].find(fits) ?? 13;
  const rows = outputRows(list, size);

  const shapes = panel(OUTPUT, list.title);
  let y = OUTPUT.y + 38;
  if (rows.length > mostAt(size) || list.total > list.items.length) {
    shapes.push(text(OUTPUT.x + 22, y + 10, [{ text: '…', font: SMALL, colour: colour('muted') }]));
    y += 20;
  }
  for (const { spans, key, isFirst } of rows.slice(-mostAt(size))) {
    // One bar runs down all the lines of a write.
    const top = isFirst ? 3 : -3;
    shapes.push(box({ x: OUTPUT.x + 12, y: y + top, width: 3, height: size * 1.5 - 3 - top }, tone(key)));
    shapes.push(text(OUTPUT.x + 22, y + size * 1.1, spans, OUTPUT.width - 22));
    y += size * 1.5;
  }
  return shapes;
}

/** @type {(all: Slides, slide: Slide) => Shape[]} */
function footer({ caption, warning }, { note }) {
  const y = HEIGHT - 18;
  const logo = [0, 1, 2, 3, 4, 5, 6].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return [MARGIN + 8 + 8 * Math.sin(angle), y - 5 - 8 * Math.cos(angle)];
  });
  /** @type {Span[]} */
  const credit = [
    { text: 'Hexloop', font: { ...SMALL, bold: true }, colour: colour('text') },
    { text: ` · ${caption}`, font: SMALL, colour: colour('muted') },
  ];
  const warningHeight = warning ? (note ? 17 : 34) : 0;
  const place = { top: BOTTOM + 8, height: 58 - warningHeight, sizes: [19, 16, 14], colour: colour('text') };
  const warningPlace = { top: y - 16 - warningHeight, height: warningHeight, sizes: [13], colour: colour('warning') };
  return [
    ...(note ? paragraph([[note, false]], place) : []),
    ...(warning ? paragraph([[warning, false]], warningPlace) : []),
    line(logo, 2, colour('accent')),
    text(MARGIN + 24, y, credit, WIDTH - 2 * MARGIN - 24),
  ];
}
