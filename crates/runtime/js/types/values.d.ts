interface Bindings {
  /** What JavaScript cannot learn about a value, or only by running the value's own code. */
  values: {
    /** The engine's class of an object, whatever its prototype says: `Map`, `Error`, `Proxy`. Empty for a primitive. */
    classOf(value: unknown): string;
    promiseState(promise: unknown): ['pending' | 'fulfilled' | 'rejected', unknown];
    /** A proxy's target and handler, or nothing once it is revoked. */
    proxyParts(proxy: unknown): any[];
    /** The keys and values that a Map or Set iterator has yet to give, flattened, and whether they are pairs. */
    peekIterator(iterator: unknown): [any[], boolean];
    /** An array's own keys that are not indices. */
    namedKeys(array: object, withHidden: boolean): (string | symbol)[];
    /** How many terminal columns a text takes. */
    columns(text: string): number;
    detach(buffer: ArrayBuffer): void;
    /** Replaces lone surrogates with U+FFFD. */
    wellFormed(text: string): string;
    encodeUtf8(text: string): Uint8Array<ArrayBuffer>;
    decodeUtf8(bytes: Uint8Array): string;
    isUtf8(bytes: Uint8Array): boolean;
    encodeHex(bytes: Uint8Array): string;
    /** Stops at the first pair that is not hexadecimal. */
    decodeHex(text: string): Uint8Array<ArrayBuffer>;
    encodeBase64(bytes: Uint8Array, urlSafe: boolean): string;
    /** Takes only characters of the standard alphabet, without padding. */
    decodeBase64(digits: string): Uint8Array<ArrayBuffer>;
  };
}

/** The options of `util.inspect`, with the defaults filled in. */
interface InspectOptions {
  stylize(text: string, style: string): string;
  showHidden: boolean;
  depth: number | null;
  colors: boolean;
  customInspect: boolean;
  showProxy: boolean;
  maxArrayLength: number;
  maxStringLength: number;
  breakLength: number;
  compact: number | boolean;
  sorted: boolean | ((left: string, right: string) => number);
  getters: boolean | 'get' | 'set';
  numericSeparator: boolean;
}

/** An object that is being printed, and what it is called. */
interface Subject {
  value: any;
  /** The engine's class. */
  kind: string;
  /** The nearest constructor's name, or null if the object has no prototype. */
  name: string | null;
  /** `Symbol.toStringTag`, unless it is printed as a property. */
  tag: string;
  depth: number;
}

/** How an object prints: `lead open items…, keys… close`. */
interface Outline {
  keys: (string | symbol)[];
  /** Text before the braces, such as `[Function: f]`. It stands alone if there is nothing to put in them. */
  lead?: string;
  /** The style of a lead that stands alone. */
  style?: string;
  open?: string;
  /** Square brackets, and items that may be set in columns. */
  list?: boolean;
  /** Prints what comes before the keys. Absent if there is nothing. */
  items?: (depth: number) => string[];
}

/** Where one console writes, and what it remembers. */
interface ConsoleState {
  write(fd: 1 | 2, text: string): void;
  /** The inspect options for one of its streams. */
  options(fd: 1 | 2): object | undefined;
  indent: string;
  groupWidth: number;
}

/** A value's own `util.inspect.custom`. */
type InspectHook = (depth: number, options: any, inspect: (value: unknown, options?: object) => string) => unknown;

interface ErrorConstructor {
  /** Gives `target` a `stack` that starts below the call to `callee`. */
  captureStackTrace(target: object, callee?: Function): void;
}
