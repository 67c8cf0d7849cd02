// Generated from the Rust types by `HEXLOOP_UPDATE=1 cargo test --test typescript`.

/** An object with exactly one of these properties. */
type OneOf<T> = { [K in keyof T]: Pick<T, K> & { [Other in Exclude<keyof T, K>]?: undefined } }[keyof T];

export type Author = {
  thread: number;
  step: number | null;
};

export type Blocker = 'busyWait' | 'countedLoop' | 'recursion' | OneOf<{
  syncCall: string;
  builtIn: string;
}>;

export type CallPlace = {
  statement: number;
  line: number;
};

export type Chain = {
  head: number;
};

export type Clue = 'repeatsForEver' | 'cannotBeStopped' | OneOf<{
  missingAwait: { call: CallPlace; callee: string; misuse: Misuse };
  rejected: { call: CallPlace | null };
  queuedInTry: { call: CallPlace; callee: string };
}>;

export type Detail = 'none' | OneOf<{
  timer: { delayMs: number; due: number };
  job: Job;
  microtask: MicrotaskKind;
  event: { name: string };
  response: { request: string; arrives: number | null };
}>;

export type DrainedLayout = {
  queue: Queue;
  key: string;
};

export type Ending = OneOf<{
  exited: { code: number; cause: ExitCause };
  syntaxError: SyntaxFault;
  refused: { what: string; site: number | null };
  limitReached: { limit: Limit; value: number; site: number | null };
  waiting: { open: Array<OpenHandle> };
  awaitingHost: { requests: Array<Request>; timeout: number | null };
  failed: { message: string };
}>;

export type Event = 'stageEntered' | 'statement' | 'called' | 'suspended' | 'resumed' | 'finished' | OneOf<{
  slept: { micros: number; wokenBy: Wake };
  queued: number;
  cancelled: number;
  started: number;
  ended: number;
  jobFinished: number;
  returned: number;
  printed: number;
  blocked: { micros: number; by: Blocker };
  uncaught: { message: string; rejection: boolean; handled: boolean };
}>;

export type ExitCause = 'idle' | 'unsettledAwait' | OneOf<{
  requested: { site: number | null };
  crashed: { message: string; rejection: boolean; place: [string, number] | null };
}>;

export type Frame = {
  function: number;
  caller: number | null;
  calledFrom: number | null;
  threw: boolean;
  call: number | null;
};

export type Hold = {
  kind: HoldKind;
  label: string;
  site: number | null;
  from: number;
  until: number | null;
};

export type HoldKind = 'timer' | 'interval' | 'immediate' | 'job' | 'server' | 'socket' | 'port' | 'request' | 'watcher' | 'worker' | 'child' | 'blocked' | 'input';

export type Hop = {
  kind: HopKind;
  from: number | null;
  to: number;
  site: number | null;
};

export type HopKind = 'adopts' | 'passes' | 'counts' | 'finishes' | OneOf<{
  follows: { returned: boolean };
}>;

export type Invocation = {
  function: number;
  arguments: string;
  caller: number | null;
  began: number;
  ended: number | null;
  promise: number | null;
  task: number | null;
};

export type Job = {
  operation: string;
  trip: Array<number> | null;
  taken: [number, number] | null;
  finished: number | null;
};

export type Layout = {
  phases: Array<PhaseLayout>;
  drained: Array<DrainedLayout>;
  hasPool: boolean;
  waitingRoom: Queue | null;
};

export type Limit = 'sourceBytes' | 'nesting' | 'statements' | 'callbacks' | 'timersAfterAnHour' | 'outputBytes' | 'memoryMegabytes' | 'handles' | 'realMillis' | 'responseBytes' | 'virtualYears' | 'callDepth' | 'threads';

export type Limits = {
  sourceBytes: number;
  statements: number;
  callbacks: number;
  timersAfterAnHour: number;
  outputBytes: number;
  memoryMegabytes: number;
  handles: number;
  realMillis: number;
  responseBytes: number;
  callDepth: number;
  traceSteps: number;
  searchWork: number;
  threads: number;
};

export type Maker = 'new' | 'resolve' | 'reject' | 'withResolvers' | 'try' | 'then' | 'catch' | 'finally' | 'all' | 'allSettled' | 'any' | 'race' | 'other' | OneOf<{
  call: number;
}>;

export type MicrotaskKind = 'reaction' | 'await' | 'thenable' | 'explicit' | 'engine';

export type Misuse = 'dropped' | 'notReturned' | 'cutOffByExit' | 'leftTry' | 'ignoredByMethod' | 'mapped' | OneOf<{
  usedAsValue: { line: number };
}>;

export type ModuleKind = 'detect' | 'commonjs' | 'module';

export type NetworkUse = {
  sendings: Array<Sending>;
  ownPorts: Array<number>;
  listeningPorts: Array<number>;
  calledPorts: Array<number>;
  visitTimes: Record<string, number>;
};

export type Note = 'largeTransfer' | 'emptyInput' | OneOf<{
  scheduleIgnored: ScheduleError;
  missingFile: { name: string; site: number | null };
  browserGlobal: { name: string; site: number | null };
  shallowStack: { site: number | null; depth: number };
  busyWaitSkipped: { site: number };
  neverResumed: { site: number };
  neverSettled: { site: number };
  uncertainWording: { message: string };
  loopSkipped: { site: number };
  recursionSkipped: { site: number };
  failedTest: { name: string; message: string; site: number | null };
  memoryEstimated: { site: number | null };
  randomValues: { site: number | null };
  newerThanNode: { what: string; site: number | null };
  nodeGlobal: { name: string; site: number | null };
  nothingToClick: { selector: string };
  threads: { site: number | null };
  unorderedMemory: { conflict: boolean };
  awaitedInput: { since: number; blocks: boolean };
  package: { name: string; version: string; wanted: string | null };
}>;

export type OpenHandle = {
  kind: HoldKind;
  label: string;
  site: number | null;
};

export type Output = {
  stream: Stream;
  text: string;
  site: number | null;
  stage: Stage;
  queue: Queue;
  step: number | null;
  task: number | null;
};

export type Page = {
  paints: Array<Paint>;
  firstError: PageError | null;
};

export type PageError = {
  message: string;
  line: number | null;
};

export type Paint = {
  task: number;
  nodes: Array<PaintedNode>;
  truncated: boolean;
};

export type PaintedNode = {
  depth: number;
  label: string;
  text: string;
  selector: string;
};

export type PasteCause = 'curlyQuotes' | 'markdownFence' | 'invisibleCharacters' | 'typeScript';

export type PasteFault = {
  cause: PasteCause;
  fixed: string;
};

export type Phase = 'timers' | 'pending' | 'idlePrepare' | 'poll' | 'check' | 'close' | 'task' | 'frame' | 'render' | 'idle' | 'wait';

export type PhaseLayout = {
  phase: Phase;
  name: string;
  key: string;
  queue: Queue | null;
};

export type Priority = 'background' | 'backgroundYield' | 'normal' | 'normalYield' | 'blocking' | 'blockingYield';

export type PromiseRecord = {
  maker: Maker;
  site: number | null;
  span: Span;
  made: number;
  settled: Settlement | null;
  chain: number;
  serial: number;
};

export type Queue = 'script' | 'tick' | 'microtask' | 'timers' | 'pending' | 'poll' | 'check' | 'close' | 'process' | 'task' | 'frame' | 'render' | 'idle';

export type Request = {
  method: string;
  url: string;
  headers: Array<Array<string>>;
  body: Array<number>;
  repeat: number;
};

export type Role = 'callback' | 'interval' | 'internal' | 'recovery' | 'script' | 'beforeExit' | 'exit' | 'rejectionReport' | 'visitor' | 'sameTask' | 'click' | 'loading';

export type ScheduleError = 'damaged' | 'unknownFormat' | 'stale';

export type SearchLimit = 'work' | 'outcomes' | 'runStopped' | 'realMillis' | 'clockReadings' | 'randomValues' | 'stackLimit' | 'notSearched' | 'threads';

export type Sending = {
  headers: Array<Array<string>>;
  followsRedirects: boolean;
};

export type Settlement = {
  step: number;
  rejected: boolean;
  value: string;
};

export type Site = {
  file: number;
  kind: SiteKind;
  span: Span;
  label: string;
};

export type SiteKind = 'file' | 'function' | 'statement' | 'await' | 'yield';

export type SkippedDrain = 'batch' | 'exception';

export type Span = {
  start: number;
  end: number;
  line: number;
  column: number;
};

export type Stage = 'main' | 'beforeExit' | 'exit' | OneOf<{
  loop: Phase;
}>;

export type Step = {
  at: number;
  iteration: number;
  stage: Stage;
  task: number | null;
  frame: number | null;
  site: number | null;
  event: Event;
};

export type Stream = 'stdout' | 'stderr';

export type SyntaxFault = {
  file: string;
  span: Span;
  message: string;
  paste: PasteFault | null;
};

export type Task = {
  queue: Queue;
  role: Role;
  api: string;
  origin: number | null;
  callback: number | null;
  parent: number | null;
  detail: Detail;
  queued: number;
  started: number | null;
  ended: number | null;
  turn: Turn | null;
  chain: number | null;
  hop: Hop | null;
};

export type Thread = {
  name: ThreadName;
  parent: number | null;
  site: number | null;
  requested: number;
  ended: number | null;
  exitCode: number | null;
  truncated: boolean;
};

export type ThreadMessage = {
  from: number;
  sent: number;
  task: number;
};

export type ThreadName = 'main' | OneOf<{
  worker: number;
  child: number;
}>;

export type Threads = {
  all: Array<Thread>;
  ofSteps: Array<number>;
  authors: Array<Author>;
  messages: Array<ThreadMessage>;
};

export type Trace = {
  node: number;
  layout: Layout;
  page: Page | null;
  module: ModuleKind;
  files: Array<string>;
  sites: Array<Site>;
  steps: Array<Step>;
  tasks: Array<Task>;
  frames: Array<Frame>;
  holds: Array<Hold>;
  idleHandles: Array<Hold>;
  calls: Array<Invocation>;
  promises: Array<PromiseRecord>;
  waits: Array<Wait>;
  chains: Array<Chain>;
  output: Array<Output>;
  notes: Array<Note>;
  clues: Array<Clue>;
  requests: Array<Request>;
  replies: Array<VisitReply>;
  network: NetworkUse;
  ending: Ending;
  poolSize: number;
  duration: number;
  readClock: boolean;
  fixedWrites: number;
  truncated: boolean;
  threads: Threads;
};

export type Turn = {
  reason: TurnReason;
  skippedDrain: SkippedDrain | null;
};

export type TurnReason = 'oldest' | 'oldestAfterPoll' | 'newest' | 'timerDue' | 'jobFinished' | 'ioReady' | 'sameEvent' | 'portServed' | 'frameDue' | 'frameAfterInput' | 'frameOverdue' | OneOf<{
  mostUrgent: Priority;
}>;

export type VisitReply = {
  visit: number;
  text: string;
};

export type Wait = {
  promise: number | null;
  waiter: Waiter;
  site: number | null;
  from: number;
  until: number | null;
};

export type Waiter = OneOf<{
  then: number;
  await: number;
  combinator: number;
  follower: number;
}>;

export type Wake = 'timer' | 'pool' | 'network' | 'frame' | 'input' | 'thread';

export {};
