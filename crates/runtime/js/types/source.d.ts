interface Bindings {
  /** Compiles the program's own files. */
  source: {
    compileCommonJs(name: string, text: string): (...variables: unknown[]) => void;
  };
}
