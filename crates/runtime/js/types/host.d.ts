interface Bindings {
  /** The run as a whole: its input, its output and its end. */
  host: {
    /** Where the program's files are mounted. */
    root: string;
    /** The virtual working directory: `root`, or in a project a folder below it. */
    cwd: string;
    /** Whether real files lie beneath the program's own. */
    hasProject: boolean;
    /** Whether the program runs in a browser. */
    isPage: boolean;
    /** In a worker or a child process, its `ThreadStart` as JSON. */
    threadStart: string | undefined;
    /** Whether the run is asked what it does with files. */
    watchesFiles: boolean;
    /** What the engine's name for each of the library's own files begins with. */
    libraryPrefix: string;
    /** Library files are named from `js/`, such as `node/builtins/fs.js`. */
    hasLibraryFile(path: string): boolean;
    compileLibraryFile(path: string): (...variables: unknown[]) => void;
    /** The names of the program's files relative to `root`, the entry first. */
    fileNames(): string[];
    /** The text of one of the program's files as it was mounted. */
    fileText(name: string): string | undefined;
    /** Writes to stdout (1) or stderr (2) at once. */
    write(fd: 1 | 2, text: string): void;
    /** The next seeded number in [0, 1), drawn by the program. The run gets a caveat for it. */
    random(): number;
    /** The same for Node's own use, such as a port number, which gives no caveat. */
    libraryRandom(): number;
    /** Stops the run, naming what is not modelled. No `try` can catch it. */
    refuse(what: string): never;
    noteMissingFile(name: string): void;
    /** Says that the program loads one of the site's packages. */
    notePackage(name: string, version: string): void;
    /** `site` is the statement that declared the test. */
    noteFailedTest(name: string, message: string, site: number | undefined): void;
    noteBrowserGlobal(name: string): void;
    /** Names the promise of a rejection that no `unhandledRejection` listener takes. */
    noteUnhandled(promise: Promise<unknown>): void;
    /** Records that an exception or a rejection reached the top. */
    uncaught(message: string, rejection: boolean, handled: boolean): void;
    /** Ends the process. */
    exit(code: number, cause: 'idle' | 'requested' | 'unsettledAwait'): never;
    crash(code: number, message: string, rejection: boolean, file?: string, line?: number): never;
  };
}
