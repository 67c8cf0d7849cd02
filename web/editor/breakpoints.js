// Breakpoints: dots in the gutter that move with their lines.

import { MapMode, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { GutterMarker, gutterLineClass } from '@codemirror/view';

/** @type {import('@codemirror/state').StateEffectType<number>} */
const toggle = StateEffect.define();

const dot = new (class extends GutterMarker {
  elementClass = 'cm-breakpoint';
})();

/** The offsets at which the lines with a breakpoint start. */
export const breakpoints = StateField.define({
  create: () => /** @type {number[]} */ ([]),
  update(offsets, { changes, effects, state }) {
    const moved = offsets.flatMap((offset) => changes.mapPos(offset, 1, MapMode.TrackAfter) ?? []);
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
