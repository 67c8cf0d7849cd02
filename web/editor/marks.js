// What the page draws on the code: the running line, the line that the pointer is linked to, and problems.

import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip } from '@codemirror/view';

/**
 * @typedef {object} Problem
 * @property {number} line From 1.
 * @property {number} column From 1, or 0 for the whole line.
 * @property {number} length
 * @property {'error' | 'warning'} severity
 * @property {string} message
 */

/** @type {import('@codemirror/state').StateEffectType<{ mark: string, line: number, tone: string }>} */
export const setLineMark = StateEffect.define();
/** @type {import('@codemirror/state').StateEffectType<Problem[]>} */
export const setProblems = StateEffect.define();

/** @param {string} name */
function lineMark(name) {
  return StateField.define({
    create: () => Decoration.none,
    update(marks, { changes, effects, state: { doc } }) {
      for (const effect of effects) {
        if (!effect.is(setLineMark) || effect.value.mark !== name) continue;
        const { line, tone } = effect.value;
        if (line < 1 || line > doc.lines) return Decoration.none;
        return Decoration.set(Decoration.line({ class: `cm-${name}-line ${tone}` }).range(doc.line(line).from));
      }
      return marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

export const lineMarks = [lineMark('current'), lineMark('linked')];

/**
 * The underline of a problem, at least one character long and within its line.
 * @param {import('@codemirror/state').Text} doc
 * @param {Problem} problem
 */
function underline(doc, { line, column, length, severity, message }) {
  let place = doc.line(Math.min(Math.max(line, 1), doc.lines));
  while (place.length === 0 && place.number > 1) place = doc.line(place.number - 1);
  if (place.length === 0) return [];
  const indent = Math.max(place.text.search(/\S/), 0);
  const from = Math.min(place.from + (column ? column - 1 : indent), place.to - 1);
  const to = column ? Math.min(from + Math.max(length, 1), place.to) : place.to;
  return Decoration.mark({ class: `cm-problem cm-problem-${severity}`, message }).range(from, to);
}

const underlines = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, state: { doc } }) {
    const list = effects.find((effect) => effect.is(setProblems));
    if (!list) return marks.map(changes);
    const ranges = /** @type {Problem[]} */ (list.value).flatMap((problem) => underline(doc, problem));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const explanations = hoverTooltip((view, pos) => {
  const dom = document.createElement('div');
  dom.className = 'cm-problem-tip';
  view.state.field(underlines).between(pos, pos, (_from, _to, { spec }) => {
    dom.appendChild(document.createElement('p')).textContent = spec.message;
  });
  return dom.hasChildNodes() ? { pos, create: () => ({ dom }) } : null;
});

export const problems = [underlines, explanations];
