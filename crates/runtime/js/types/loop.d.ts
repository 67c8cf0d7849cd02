/** How the trace names a callback. */
interface TaskInfo {
  /** What the user called: `fs.readFile`, `net.connect`. */
  api: string;
  /** The user's function that it leads to, if that is known. Otherwise the first one that it enters names it. */
  callback?: unknown;
  /** The event (`data`, `close`), or for a pool job the operation (`open`, `pbkdf2`). */
  name?: string;
  /** For a pool job: this trip's number and the number of trips. */
  trip?: [number, number];
}

/** `Role` in `crates/trace` says what each means. */
type Role = 'callback' | 'interval' | 'internal' | 'recovery';

interface TimerInfo {
  role: Role;
  api: string;
  callback: unknown;
  /** In whole milliseconds. */
  delay: number;
  refed: boolean;
  /** Whether the delay counts from the start of the interval's callback that is running, and not from now. */
  fromLastFiring: boolean;
  /** The id of the firing that this one takes the place of. */
  replaces: number | undefined;
  /** The id of the same timer's firing whose callback is running. */
  follows: number | undefined;
}

type HoldKind = 'timer' | 'server' | 'socket' | 'port' | 'request' | 'watcher' | 'worker' | 'child' | 'input';

interface Bindings {
  /** The loop core. Only `node/loop.js`, the timers and the ticks call it. Each function that queues returns the callback's id. */
  loop: {
    tick(role: Role, api: string, callback: unknown): number;
    microtask(job: () => void): void;
    nameMicrotask(): void;
    timer(info: TimerInfo): number;
    /** The same for the first firing of a timer that is ref'd, at a fraction of the cost. */
    newTimer(role: Role, api: string, callback: unknown, delay: number): number;
    markBeat(): void;
    clearRunningTimer(ms: number): void;
    timerDue(id: number): number | undefined;
    immediate(role: Role, api: string, callback: unknown): number;
    job(info: TaskInfo, micros: number, slow: boolean): number;
    pending(info: TaskInfo): number;
    poll(info: TaskInfo, delayMicros: number): number;
    pollSocket(info: TaskInfo, descriptor: number): number;
    pollAgain(info: TaskInfo): number;
    watch(descriptor: number): void;
    message(info: TaskInfo, port: number): number;
    openPort(port: number): void;
    closePort(port: number): void;
    skipDrain(): void;
    closing(info: TaskInfo): number;
    response(info: TaskInfo, request: string, latencyMicros: number, answered: boolean): number;
    cancel(id: number): void;
    setRef(id: number, refed: boolean): void;
    hold(kind: HoldKind, label: string): number;
    release(id: number): void;
    beginIdle(kind: HoldKind): number;
    endIdle(id: number): void;
    setPoolSize(threads: number): void;
    finishedJobs(): number[];
    /** The jobs whose work is done already, if the one just queued does its own at once and reports it late. */
    takeEarlyWork(): number[];
    /** The engine's own `toString` of functions, which shows the hooks. */
    sourceOf(this: Function): string;
    mayBeOvertaken(): void;
    noteRead(name: string): void;
    noteAdded(name: string): void;
    noteWritten(name: string): void;
    keepPrivate(): void;
    expectSettling(promise: Promise<unknown>): void;
    noteSettling(promise: Promise<unknown>, isPrivate: boolean): void;
    spend(micros: number): void;
    block(api: string, micros: number): void;
    firstUse(api: string, micros: number): void;
    now(): number;
    peek(): number;
    /** In milliseconds. Undefined until the loop has begun. */
    loopTimes(): [began: number, idle: number] | undefined;
    nowMillis(): number;
  };
}
