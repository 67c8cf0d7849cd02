// What must hold after every step. Each check gives a description of the fault, or nothing.
import { isDeepStrictEqual } from 'node:util';
import { LESSONS } from './programs.js';
import { filesOf } from './screen.js';
import { DAMAGED_LINK } from './steps.js';

/** The walk starts its programs with lines that print a mark, and never uses a mark twice. */
const marksIn = (text) => text.match(/mark-\d+/g) ?? [];

function outputBelongsToCode({ screen, textsOfProgram }) {
  if (screen.isPredicting || screen.tab !== 0) return undefined;
  const marks = marksIn(screen.code);
  // The last good run may stay, dimmed, but never that of another program.
  const allowed = screen.isStale ? marksIn([...textsOfProgram].join()) : marks;
  const foreign = [
    ...marksIn(screen.output.join()).filter((mark) => !allowed.includes(mark)),
    ...marksIn(screen.guessCards.join()).filter((mark) => !marks.includes(mark)),
  ];
  if (foreign.length > 0) return `the output does not belong to the code: it has ${foreign}`;
  if (!screen.isWhole) return undefined;

  const missing = marks.filter((mark) => !screen.output.includes(mark));
  if (missing.length > 0) return `the output does not belong to the code: it lacks ${missing}`;
  const lesson = LESSONS.find(({ code, isModule }) => code === screen.code && isModule === screen.isModule);
  const recorded = lesson?.outcomes.find(({ seen }) => seen[screen.version]);
  const lines = (text) => text.trimEnd().split('\n').sort();
  if (recorded && !isDeepStrictEqual(lines(screen.output.join('\n')), lines(recorded.stdout))) {
    return `the output does not belong to the code: Node printed ${JSON.stringify(recorded.stdout)}`;
  }
  return undefined;
}

function onlyTheOpenDraftChanges({ step, before, screen }) {
  const deleted = Object.keys(before.drafts).filter((id) => !(id in screen.drafts));
  if (deleted.length > (step.deletes ? 1 : 0)) return `draft ${deleted} is gone`;
  for (const [id, stored] of Object.entries(screen.drafts)) {
    const earlier = before.drafts[id];
    if (stored === earlier) continue;
    const hasSameFiles = earlier && isDeepStrictEqual(filesOf(earlier), filesOf(stored));
    // A damaged link shows the latest draft, without naming it in the history.
    const wasOpenUnnamed = before.fragment === DAMAGED_LINK && (hasSameFiles || !earlier);
    // The answer to a request may be saved just before the step leaves the draft.
    const wasJustLeft = id === before.openDraft && hasSameFiles;
    if (id !== screen.openDraft && !wasOpenUnnamed && !wasJustLeft) return `draft ${id} changed while it was not open`;
    if (earlier && !hasSameFiles && !step.edits) return `draft ${id} changed without an edit`;
  }
  return undefined;
}

function theOpenDraftHoldsTheCode({ step, before, screen }) {
  const stored = screen.drafts[screen.openDraft];
  const wasTyped = step.edits && screen.tab === before.tab && screen.code !== before.code;
  if (!stored) return wasTyped ? 'an edit was not saved' : undefined;
  return filesOf(stored)[screen.tab]?.[1] === screen.code ? undefined : 'the open draft differs from the editor';
}

function undoStaysInItsProgram({ step, screen, textsOfProgram }) {
  return step.undoes && !textsOfProgram.has(screen.code) ? 'undo brought in text from elsewhere' : undefined;
}

export const CHECKS = [
  ({ screen }) => screen.failure && `the page failed: ${screen.failure}`,
  ({ errors }) => errors.length > 0 && `the console has an error: ${errors[0]}`,
  undoStaysInItsProgram,
  onlyTheOpenDraftChanges,
  theOpenDraftHoldsTheCode,
  outputBelongsToCode,
];
