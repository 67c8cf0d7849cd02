// The values of variables in the code: at the ends of lines, and under the pointer.

import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip } from '@codemirror/view';

/** @typedef {[line: number, text: string, changed: boolean]} LineEnd */
/** @typedef {[line: number, column: number, length: number, text: string]} Mention Lines and columns count from 1. */
/** @typedef {{ lineEnds: LineEnd[], mentions: Mention[] }} Values */

/** @type {Values} */
const NONE = { lineEnds: [], mentions: [] };

/** @type {import('@codemirror/state').StateEffectType<Values>} */
export const setValues = StateEffect.define();

// Values belong to the code that was run, so an edit clears them.
const shown = StateField.define({
  create: () => NONE,
  update: (values, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setValues))?.value ?? (docChanged ? NONE : values),
});

// The styles draw each value from an attribute, so it is never selected or copied with the code.
const lineEnds = EditorView.decorations.compute([shown], (state) => {
  const ends = state.field(shown).lineEnds.filter(([line]) => line <= state.doc.lines);
  const marks = ends.map(([line, text, changed]) =>
    Decoration.line({ attributes: { 'data-values': text }, class: changed ? 'cm-changed-line' : '' }).range(
      state.doc.line(line).from,
    ),
  );
  return Decoration.set(marks, true);
});

const underPointer = hoverTooltip(
  ({ state }, position) => {
    const { number, from } = state.doc.lineAt(position);
    const here = position - from + 1;
    const { mentions } = state.field(shown);
    const mention = mentions.find(
      ([line, column, length]) => line === number && column <= here && here <= column + length,
    );
    if (!mention) return null;
    const [, column, length, text] = mention;
    const dom = Object.assign(document.createElement('pre'), { className: 'cm-value-tip', textContent: text });
    return { pos: from + column - 1, end: from + column - 1 + length, create: () => ({ dom }) };
  },
  { hideOn: ({ docChanged, effects }) => docChanged || effects.some((effect) => effect.is(setValues)) },
);

export const values = [shown, lineEnds, underPointer];
