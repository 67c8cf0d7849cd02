// Marks the `//?` comments, so that the styles can set them off, and hide them while the output is being guessed.

import { syntaxTree } from '@codemirror/language';
import { Decoration, EditorView } from '@codemirror/view';

const note = Decoration.mark({ class: 'cm-note' });

export const notes = EditorView.decorations.of(({ state, viewport }) => {
  /** @type {import('@codemirror/state').Range<Decoration>[]} */
  const ranges = [];
  syntaxTree(state).iterate({
    ...viewport,
    enter({ name, from, to }) {
      if (name === 'LineComment' && state.sliceDoc(from, from + 3) === '//?') ranges.push(note.range(from, to));
    },
  });
  return Decoration.set(ranges);
});
