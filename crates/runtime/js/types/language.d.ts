/** A call on the stack or waiting for it, or a combinator of promises between two such calls. */
interface Caller {
  /** The function's site. */
  function?: number;
  receiver?: object;
  /** The site of the `await`, if the call is suspended. */
  awaitsAt?: number;
  combinator?: string;
  index?: number;
}

/** See `Items` in the binding. */
type ItemsHandled = 'receiver' | 'argument' | 'result' | 'searched' | 'searchedBackwards' | 'sorted';

/** What instrumented code and the library share. */
declare let $hxLast: any;
declare const $hxPause: (frame: number, site: number, value: unknown, awaited: unknown) => unknown;

interface Bindings {
  /** What makes the engine act as V8. */
  language: {
    /** The functions of `Math` that a skipped loop may call. */
    pureMath: string[];
    /** Innermost first. */
    callers(): Caller[];
    functionName(site: number): string | undefined;
    /** Says what the next of the program's functions is called on. An arrow function cannot tell. Undefined withdraws it. */
    offerReceiver(receiver: object | undefined): void;
    /** Gives the depth at which the stack has overflowed. */
    noteOverflow(): number;
    /** Ends the run at the limit on depth, if the stack is a browser's. */
    stopIfStackIsSmall(depth: number): void;
    /** For a recursion that uses much of a browser's stack. */
    withHalfTheStack<T>(run: () => T): T;
    /** How many arguments a function can see, given the engine's text of it. Undefined if that is not known. */
    seenArguments(generated: string): number | undefined;
    /** The function that the running statement calls, if it does nothing else and drops the result. */
    discardedCall(): string | undefined;
    chargeBuiltIn(name: string, nanos: number): void;
    /** A function that calls `original`, and charges for its items and for any regular expression that it matches. */
    timed(original: Function, name: string, items: ItemsHandled, nanosPerItem: number, matches: boolean): Function;
    /** A function that calls a combinator of promises, which a stack trace then shows by `name`, if it has one. */
    followed(original: Function, name: string | undefined): Function;
    /** Whether Hexloop is reading the variables, so that what is thrown is no part of the run. */
    isLooking(): boolean;
    /** What V8 would need for all that is alive, roughly. The run gets a note. */
    measureHeap(): [heapBytes: number, bufferBytes: number];
  };
}
