/** Offsets, and a column from 1, in UTF-16 code units of the text as typed. */
interface SourceSpan {
  start: number;
  end: number;
  line: number;
  column: number;
}

type ModuleKind = 'detect' | 'commonjs' | 'module';

interface SyntaxFault {
  file: string;
  span: SourceSpan;
  message: string;
  paste: object | null;
}

/** An `import` or `export … from` declaration. `names` is null if it takes them all. */
interface ModuleRequest {
  specifier: string;
  names: [string, SourceSpan][] | null;
  format: string | null;
}

/** An `import` or `export … from` declaration. */
interface ModuleDeclaration extends ModuleRequest {
  span: SourceSpan;
}

interface Instrumented {
  file: number;
  kind: ModuleKind;
  code: string;
  requests: ModuleDeclaration[];
  awaits: boolean;
  survivesAsBytecode: boolean;
  propertyNames: string[];
  assignedGlobals: string[][];
}

/** See `Operation` and `Place` in the instrumenter. */
interface Operation {
  kind:
    | 'call'
    | 'new'
    | 'read'
    | 'write'
    | 'delete'
    | 'iterate'
    | 'iterateAsync'
    | 'spread'
    | 'destructure'
    | 'test'
    | 'extend';
  subject: string;
  detail: string | null;
  at: SourceSpan;
}

interface Place {
  at: SourceSpan;
  owner: string | null;
  topLevel: boolean;
  functionStart: number | null;
  inArrow: boolean;
  operations: Operation[];
}

/** A frame as QuickJS reports it. Its column counts bytes of the generated code. */
interface EngineSite {
  isNative(): boolean;
  isConstructor(): boolean;
  getFileName(): string | null;
  getFunction(): Function | undefined;
  getFunctionName(): string | null;
  getLineNumber(): number;
  getColumnNumber(): number;
}

interface ModuleHooks {
  resolve(base: string, specifier: string): string;
  codeOf(id: string): string;
  fillMeta(id: string, meta: Record<string, unknown>): void;
}

type ImportHook = (file: number, specifier: unknown, options?: unknown) => Promise<unknown>;

interface Bindings {
  /** Compiles the program's own files. A file's id is its path if it is CommonJS, and its URL if it is a module. */
  source: {
    /** How the settings say to load the entry file. */
    entryKind(): ModuleKind;
    instrument(
      name: string,
      text: string,
      kind: ModuleKind,
      form?: 'script' | 'handler',
    ): Instrumented | { fault: SyntaxFault };
    /** Whether the settings let an entry file of any name be TypeScript, and this text is. */
    isPastedTypeScript(text: string): boolean;
    stripTypes(
      text: string,
    ): { text: string } | { invalid: [SourceSpan, string] } | { unsupported: [SourceSpan, string] } | 'tooDeep';
    /** Until `endImport`, a refusal is placed at this declaration. */
    beginImport(file: number, specifier: string, span: SourceSpan): void;
    endImport(): void;
    /** Keeps a file for `idOf`, `textOf` and `describe`. */
    register(id: string, file: number, text: string, kind: ModuleKind, code: string): void;
    idOf(file: number): string | undefined;
    textOf(id: string): string | undefined;
    describe(id: string, line: number, column: number): Place | null;
    /** The operator of the first assignment to the variable `name` from the offset `from` on. */
    findAssignment(id: string, name: string, from: number): SourceSpan | null;
    isInTry(id: string, offset: number): boolean;
    /** Generated code without the hooks. */
    typedText(generated: string): string;
    commonJsExports(text: string): { names: string[]; reexports: string[] };
    evaluateScript(id: string, code: string, keepsBytecode?: boolean): any;
    evaluateModule(id: string, code: string): [namespace: any, done: Promise<void>];
    setModuleHooks(hooks: ModuleHooks): void;
    throwIfRejected(promise: Promise<unknown>): void;
    /** The site of the `await` of each module whose top level is suspended. */
    stuckAwaits(): number[];
    /** The site of the statement that is running. */
    statement(): number | undefined;
    /** The site of the statement that began last, even if its function has ended. */
    lastStatement(): number | undefined;
    site(id: number): { file: number; kind: string; span: SourceSpan; label: string };
    /** For use in a getter: whether the library is reading, and not the program. */
    isLibraryReading(): boolean;
    /** Records that V8 may word this message differently. */
    noteWording(message: string): void;
    stopAtSyntaxError(fault: SyntaxFault): never;
    stopAtNesting(): never;
  };
}
