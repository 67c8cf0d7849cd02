import type { Limits, SearchLimit, Trace } from './trace.js';

// The record of a run, as `hexloop trace --json` prints it. Its parts refer to each other by index.
export type * from './trace.js';

/** The text of `main.js`, or files by their paths with the entry file first. */
export type Source = string | Record<string, string>;

export interface Options {
  /** The default is 24. */
  node?: 10 | 18 | 20 | 22 | 24 | 26;
  /** How to load an entry file whose extension does not decide it. The default is `detect`. */
  module?: 'detect' | 'commonjs' | 'module';
  /** Feeds `Math.random`, random bytes and port numbers. The default is 1. */
  seed?: number;
  /** How many milliseconds of lateness the search may spread over one run. The default is 5. */
  slack?: number;
  /** Makes timers wait for Windows' 15.6 ms tick. That is taken from libuv's source, and was not measured. */
  windows?: boolean;
  /** Runs it in a page, on Chromium's loop. An entry file named `*.html` implies this, and so do `clicks`. */
  browser?: boolean;
  /** The selectors of the elements that get a real click, each once the page is quiet. */
  clicks?: string[];
  /** `searchWork` and `realMillis` let a search go on for longer. */
  limits?: Partial<Limits>;
}

export interface RunOptions extends Options {
  /** Replays the outcome that `explore` gave this token for, with the same source and options. */
  schedule?: string;
  /** Whether to record the steps. */
  trace?: boolean;
}

export interface StateOptions extends Options {
  /** An index into the trace's `steps`. */
  step: number;
  schedule?: string;
}

/** The program just after one step. Values are text, as `util.inspect` gives it. */
export interface State {
  /** The innermost call first. */
  stack: { name: string; line: number }[];
  /** Those that the innermost call sees, or the entry file's own if the stack is empty. */
  variables: { name: string; value: string }[];
  /** Those made so far, the oldest first. A pending one has no value. */
  promises: { state: 'pending' | 'fulfilled' | 'rejected'; value: string | null }[];
  caveats: Caveat[];
}

export interface CheckOptions extends Omit<Options, 'slack'> {
  /** How many seconds to search. Shrinking a failure may take as long again. The default is 5. */
  time?: number;
  /** Stops after this many runs, even if there is time left. */
  runs?: number;
  /** Picks the runs that are sampled. A failure is replayed without it. The default is 1. */
  seed?: number;
  /** Functions, or lines of the entry file, whose timeouts stand for I/O and may take any time. */
  io?: (string | number)[];
}

export interface LinkOptions extends Options {
  /** The playground's address. Without it, the link is only the fragment. */
  site?: string;
  schedule?: string;
  /** The step to open at. */
  step?: number;
  /** Whether to open the compact page for an iframe. */
  embed?: boolean;
}

export interface Prediction {
  stdout: string;
  stderr: string;
  /** 125 if Hexloop itself ended the run. */
  exitCode: number;
  /** Why Hexloop itself ended the run: an API that is not modelled, a limit, or a wait that would never end. */
  stopped: string | null;
  /** Sentences on what the output does not show. */
  notes: string[];
  caveats: Caveat[];
  /** Null unless it was asked for. */
  trace: Trace | null;
}

export interface Exploration {
  /** Whether every timing within the slack was covered. */
  complete: boolean;
  /** What ended a search that is not complete. */
  limit: SearchLimit | null;
  slackMs: number;
  runs: number;
  /** The one with the default timing first, then the other common ones, then the rare ones. */
  outcomes: Outcome[];
  /** Whether the one outcome holds whatever the slack, because nothing in the program depends on timing. */
  certain: boolean;
  /** Whether the option `windows` gives an output that is not a common one without it. */
  differsOnWindows: boolean;
  /** Whether the option `browser` gives another output. It is known only for snippets of timers and promises. */
  differsInBrowser: boolean;
  /** Those of the run with the default timing. */
  findings: Finding[];
  /** Those of all the runs. */
  caveats: Caveat[];
}

export interface Check {
  /** How many runs were tried, up to the first that failed. */
  runs: number;
  /** Whether it is proved that no timing and no random value changes the run. */
  complete: boolean;
  failure: Failure | null;
  /** What was found, or else what was covered. */
  verdict: string;
  /** How many runs Hexloop refused or stopped. If that is all of them, `caveats` says why. */
  undecided: number;
  /** How many different texts the passing runs printed. */
  outputs: number;
  /** Mistakes in runs that pass, each with the token of its run. Empty if there is a failure. */
  findings: (Finding & { schedule: string; story: string[] })[];
  caveats: Caveat[];
}

export interface Failure {
  stdout: string;
  stderr: string;
  /** 125 for a run that never exits. */
  exitCode: number;
  /** The token with which `run` replays it. */
  schedule: string;
  /** `crash`, `test`, `exitCode`, `hang` or `runaway`. Later releases may add kinds. */
  kind: string;
  /** Such as "fails: 120 !== 130". */
  label: string;
  /** What the calls do to each other, one sentence for each step. */
  story: string[];
}

/** A reason why real Node may print something else, or more. */
export interface Caveat {
  /** Such as `stopped`, `refused`, `stackLimit`, `skippedWork` or `randomValues`. Later releases may add kinds. */
  kind: string;
  text: string;
}

/** A likely mistake in the program. */
export interface Finding {
  /** Such as `race`, `missingAwait`, `unhandledRejection` or `blocked`. Later releases may add kinds. */
  kind: string;
  file: string;
  line: number | null;
  /** A few words, such as "A missing await". */
  title: string;
  /** What happened. */
  text: string;
  /** What to do about it. */
  fix: string;
}

export interface Outcome {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** The token that replays it. Empty for the default timing. */
  schedule: string;
  /** A sentence on the timing that gives it. */
  why: string;
  /** An estimate for a quiet machine. Null if too few timings could be sampled. */
  frequency: 'common' | 'rare' | null;
}

/** An address to fetch `hexloop/engine.wasm` from, or its bytes. Node cannot fetch a file, so there give the bytes. */
export type Wasm = string | URL | Uint8Array | ArrayBuffer;

/**
 * Takes the engine from `wasm` instead of the copy in the package's JavaScript, which is a larger download.
 * Call it before anything else.
 */
export function useWasm(wasm: Wasm): void;

/** Predicts one run. It rejects for a bad option or schedule, never for what the snippet does. */
export function run(source: Source, options?: RunOptions): Promise<Prediction>;

/** Finds every outcome that timing allows. */
export function explore(source: Source, options?: Options): Promise<Exploration>;

/** Gives the stack, the variables and the promises at one step. It rejects if the run has no such step. */
export function state(source: Source, options: StateOptions): Promise<State>;

/** Looks for a run that fails or hangs, on the calling thread. */
export function check(source: Source, options?: CheckOptions): Promise<Check>;

/** Makes a link that opens the snippet in the playground. */
export function link(source: Source, options?: LinkOptions): Promise<string>;
