// Breakpoints: dots in the gutter that move with their lines.

import { RangeSet, StateEffect, StateField } from '@codemirror/state';
import { GutterMarker, gutterLineClass } from '@codemirror/view';

/** @type {import('@codemirror/state').StateEffectType<number>} */
const toggle = StateEffect.define();

const dot = new (class extends GutterMarker {
  elementClass = 'cm-breakpoint';
})();

/**
 * Where a line's code is after some changes, unless they took the whole line away.
 * @param {import('@codemirror/state').Line} line
 * @param {import('@codemirror/state').ChangeSet} changes
 */
function follow(line, changes) {
  let isRemoved = false;
  changes.iterChangedRanges((from, to) => {
    const takesLineBreak = to - from > line.length;
    if (from <= line.from && to >= line.to && takesLineBreak) isRemoved = true;
  });
  const indent = line.length - line.text.trimStart().length;
  return isRemoved ? undefined : changes.mapPos(line.from + indent, 1);
}

/** The offsets at which the lines with a breakpoint start. */
export const breakpoints = StateField.define({
  create: () => /** @type {number[]} */ ([]),
  update(offsets, { changes, effects, state, startState }) {
    const moved = offsets.flatMap((offset) => follow(startState.doc.lineAt(offset), changes) ?? []);
    const starts = new Set(moved.map((offset) => state.doc.lineAt(offset).from));
    for (const effect of effects) {
      if (effect.is(toggle) && !starts.delete(effect.value)) starts.add(effect.value);
    }
    return [...starts].sort((a, b) => a - b);
  },
  provide: (field) => gutterLineClass.from(field, (offsets) => RangeSet.of(offsets.map((at) => dot.range(at)))),
});

/**
 * @param {import('@codemirror/view').EditorView} view
 * @param {number} offset Anywhere in the line.
 */
export function toggleBreakpoint(view, offset) {
  view.dispatch({ effects: toggle.of(view.state.doc.lineAt(offset).from) });
  return true;
}

/** @param {import('@codemirror/state').EditorState} state */
export function breakpointLines(state) {
  return state.field(breakpoints).map((offset) => state.doc.lineAt(offset).number);
}
