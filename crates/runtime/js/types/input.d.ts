interface Bindings {
  /** Standard input as the visitor types it. */
  input: {
    /** Each line so far, without its line break. One that is missing ends the input. */
    lines: (string | undefined)[];
    /** For each line, the milliseconds for which the program waits for it. */
    pauses: number[];
    /** Whether standard input is a terminal with these lines, and not a file. Ask only when the program reads it. */
    isTyped(): boolean;
    /** Records that the program waits for a line that has yet to be typed. */
    noteAwaited(): void;
    /** Ends the run in a read that waits for the end of the input. */
    block(): never;
  };
}
