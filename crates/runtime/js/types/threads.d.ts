/** Where a process's stdout or stderr goes: to the run's own descriptor, into a mailbox, or nowhere. */
type Outlet = { fd: 1 | 2 } | { mailbox: number } | null;

/** What a worker or a child process is told as it starts. */
interface ThreadStart {
  /** For a worker, the id of its process's main thread. */
  process?: number;
  ppid: number;
  cwd: string;
  env: Record<string, string>;
  /** Without the executable. */
  argv: string[];
  /** The path of its entry file, unless it has `code`. */
  file?: string;
  code?: string;
  /** How to load `code`. */
  kind?: ModuleKind;
  outlets: { 1: Outlet; 2: Outlet };
  /** Its own mailbox, and its parent's, for each line between them. */
  lines: Record<string, [own: number, peer: number]>;
  /** Whether its channel carries structured clones, and not JSON. */
  clones?: boolean;
  /** Whether its standard input is at its end from the start. */
  hasNoInput?: boolean;
}

/** An empty text says that the other end has closed. The time is in microseconds, as in a trace. */
type RawLetter = [mailbox: number, text: string, from: number, sent: number];

interface Bindings {
  /** The other threads of the run. `api` names a call in the cause of an order. */
  threads: {
    /** This thread's id. The main thread's is 0. */
    id: number;
    /** `listener` is given the letters that a poll finds, and none when a poll is about to wait. */
    listen(listener: (letters: RawLetter[]) => void): void;
    start(
      isProcess: boolean,
      start: string,
      exitMailbox: number,
      mailboxes: number[],
      micros: number,
    ): [id: number, numberOfItsKind: number];
    /** `lastWord` comes to the thread's exit mailbox, unless it ends by itself first. */
    stop(thread: number, lastWord: string, api: string): void;
    /** Opens two mailboxes with neighbouring numbers, and gives the first. */
    openPair(): number;
    setOwned(mailbox: number, isOwned: boolean): void;
    close(mailbox: number): void;
    send(to: number, text: string, api: string): void;
    collect(mailbox: number): RawLetter[];
    /** Blocks until the mailbox holds a letter. Gives the time that passed, which the caller must charge. */
    sleep(mailbox: number, micros: number, api: string): number;
    /** Shows the others this thread's writes to shared memory. */
    meet(): void;
    /** Lets the threads that are behind this one run. */
    catchUp(): void;
    holdUp(api: string): void;
    post(topic: string, notice: string): void;
    read(topic: string, seen: number): string[];
    share(bytes: Uint8Array): number;
    adopt(buffer: number, bytes: Uint8Array): void;
    beforeAtomic(buffer: number, offset: number): void;
    afterAtomic(buffer: number, offset: number, length: number): void;
    enlist(buffer: number, offset: number | undefined, mailbox: number): void;
    /** False if it has been woken. */
    delist(mailbox: number): boolean;
    notify(buffer: number, offset: number, count: number): number;
    noteDelivery(callback: number, from: number, sent: number): void;
    /** The writes until `endRelay` are those that another thread made at a time and a site. */
    beginRelay(thread: number, at: number, site: number | undefined): void;
    endRelay(): void;
    /** In microseconds, as in a trace. It is no read of the clock by the program. */
    now(): number;
    poolBusyFor(micros: number): void;
    noteSkippedWait(): void;
  };
}
