/** How the trace names a browser's callback. */
interface PageTaskInfo {
  api: string;
  role?: Role | 'sameTask' | 'click' | 'loading';
  /** The event that it delivers. */
  name?: string;
  /** The generated text of the user's function, while steps are recorded. */
  source?: string;
}

/** `Priority` in `crates/trace`. */
type Priority = 'background' | 'backgroundYield' | 'normal' | 'normalYield' | 'blocking' | 'blockingYield';

type MarkupToken = [
  kind: 'start' | 'attribute' | 'value' | 'opened' | 'end' | 'text' | 'comment',
  text: string,
  offset: number,
];

interface Bindings {
  /** A browser's loop and screen. Each function that queues returns the callback's id. `PagePlace` says where each waits. */
  page: {
    clicks: string[];
    isMarkup: boolean;
    /** The core's clock as the page begins, in milliseconds. */
    start: number;
    timer(info: PageTaskInfo, delayMs: number, repeats: boolean): number;
    task(info: PageTaskInfo, priority: Priority, delayMs: number): number;
    response(info: PageTaskInfo, request: string, latencyMicros: number, answered: boolean): number;
    frame(info: PageTaskInfo): number;
    sameTask(info: PageTaskInfo): number;
    render(info: PageTaskInfo): number;
    idle(info: PageTaskInfo): number;
    click(info: PageTaskInfo): number;
    loading(info: PageTaskInfo): number;
    printed(): void;
    /** Says that the running microtask is the one that calls the mutation observers. */
    nameObserverMicrotask(): void;
    /** Empties the call stack after an exception has ended a script. */
    unwind(): void;
    isPending(promise: Promise<unknown>): boolean;
    isRecording(): boolean;
    paint(nodes: [depth: number, label: string, text: string, selector: string][], truncated: boolean): void;
    noteError(message: string, line: number | undefined): void;
    noteNodeGlobal(name: string): void;
    noteNothingToClick(selector: string): void;
  };
  markup: {
    tokenize(html: string): MarkupToken[];
  };
}
