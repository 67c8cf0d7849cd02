type FileEffect = 'read' | 'seen' | 'failed' | 'written' | 'made' | 'removed';

interface Bindings {
  /** The log of what is done with files. It is kept only where `host.watchesFiles` is set. */
  fileUses: {
    /** A call of `fs` begins. Its number, unless none of the program's code is running. */
    begin(): number | undefined;
    note(operation: number, path: string, effect: FileEffect, value: string): void;
  };
}
