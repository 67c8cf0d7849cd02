// The code editor: CodeMirror 6 behind the few calls that the page makes (see web/src/browser/editor.rs).

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter, highlightCode } from '@lezer/highlight';

import { breakpointLines, breakpoints, toggleBreakpoint } from './breakpoints.js';
import { completion } from './completion.js';
import { lineMarks, problems, setLineMark, setProblems } from './marks.js';
import { notes } from './notes.js';
import { setValues, values } from './values.js';

/** Marks a change that the page made, and so need not be told of. */
const loaded = Annotation.define();
const language = new Compartment();
const accessibleName = new Compartment();

const javascript = [
  typescriptLanguage,
  syntaxHighlighting(classHighlighter),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  completion,
  notes,
];

class Editor {
  /**
   * The program's files that are not showing, each with its own undo history.
   * @type {Map<number, EditorState>}
   */
  #parked = new Map();
  #opening = 0;
  #key = 0;
  #extensions;
  #view;

  /**
   * @param {HTMLElement} parent
   * @param {(key: number, text: string) => void} onEdit
   * @param {(lines: number[]) => void} onBreakpoints
   */
  constructor(parent, onEdit, onBreakpoints) {
    this.#extensions = [
      breakpoints,
      lineNumbers({ domEventHandlers: { click: (view, line) => toggleBreakpoint(view, line.from) } }),
      history(),
      highlightSpecialChars(),
      lineMarks,
      problems,
      values,
      language.of([]),
      accessibleName.of([]),
      EditorView.lineWrapping,
      keymap.of([
        { key: 'F9', run: (view) => toggleBreakpoint(view, view.state.selection.main.head) },
        ...closeBracketsKeymap,
        ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
        ...historyKeymap,
      ]),
      // A dropped file is the page's to open, not text to insert.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions, state, startState }) => {
        const isTyped = docChanged && !transactions.some((change) => change.annotation(loaded));
        if (isTyped) onEdit(this.#key, state.doc.toString());
        const lines = breakpointLines(state);
        if (String(lines) !== String(breakpointLines(startState))) onBreakpoints(lines);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /**
   * Shows a file. Where its text is not what the editor holds, the change is one step that undo takes back.
   * @param {number} opening Changes with the program, whose files are then forgotten.
   * @param {number} key Tells the files' undo histories apart. No two files ever have the same.
   * @param {string} text
   * @param {boolean} isCode
   * @param {string} label
   */
  show(opening, key, text, isCode, label) {
    const view = this.#view;
    if (key !== this.#key) {
      this.#parked.set(this.#key, view.state);
      this.#key = key;
      view.setState(this.#parked.get(key) ?? EditorState.create({ doc: text, extensions: this.#extensions }));
    }
    if (opening !== this.#opening) {
      this.#opening = opening;
      this.#parked.clear();
      view.scrollDOM.scrollTop = 0;
    }
    const insert = view.state.toText(text);
    if (!insert.eq(view.state.doc)) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        selection: { anchor: 0 },
        annotations: [loaded.of(true), isolateHistory.of('full')],
        scrollIntoView: true,
      });
    }
    view.dispatch({
      effects: [
        language.reconfigure(isCode ? javascript : []),
        accessibleName.reconfigure(EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' })),
      ],
    });
  }

  /**
   * @param {'current' | 'linked'} mark
   * @param {number | undefined} line From 1.
   * @param {string} tone The class that gives the mark its colour.
   */
  markLine(mark, line, tone) {
    this.#view.dispatch({ effects: setLineMark.of({ mark, line: line ?? 0, tone }) });
  }

  /** @param {[number, number, number, 'error' | 'warning', string][]} rows The fields of each problem, in order. */
  markProblems(rows) {
    const list = rows.map(([line, column, length, severity, message]) => ({ line, column, length, severity, message }));
    this.#view.dispatch({ effects: setProblems.of(list) });
  }

  /**
   * @param {import('./values.js').LineEnd[]} lineEnds
   * @param {import('./values.js').Mention[]} mentions
   */
  showValues(lineEnds, mentions) {
    this.#view.dispatch({ effects: setValues.of({ lineEnds, mentions }) });
  }

  /**
   * Scrolls the editor, and nothing around it, until a line shows.
   * @param {number} line
   */
  reveal(line) {
    const view = this.#view;
    if (line > view.state.doc.lines) return;
    // The editor measures in pixels of the screen, which Present magnifies.
    const block = view.lineBlockAt(view.state.doc.line(line).from);
    const [top, bottom] = [block.top / view.scaleY, block.bottom / view.scaleY];
    const { scrollTop, clientHeight } = view.scrollDOM;
    const margin = clientHeight / 10;
    if (top < scrollTop || bottom + margin > scrollTop + clientHeight)
      view.scrollDOM.scrollTop = top - clientHeight / 3;
  }

  /**
   * Puts the caret at the start of a line.
   * @param {number} line
   */
  goTo(line) {
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    this.#view.focus();
  }

  /**
   * Each line's tokens, as their texts and the classes that colour them.
   * @param {string} source
   */
  static tokens(source) {
    /** @type {[string, string][][]} */
    const lines = [[]];
    const tree = typescriptLanguage.parser.parse(source);
    highlightCode(
      source,
      tree,
      classHighlighter,
      (text, classes) => lines.at(-1)?.push([text, classes]),
      () => lines.push([]),
    );
    return lines;
  }

  destroy() {
    this.#view.destroy();
  }
}

// The page's wasm finds the class here.
Object.assign(globalThis, { HexloopEditor: Editor });
