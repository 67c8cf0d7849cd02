interface Bindings {
  /** Deflate and inflate in steps. Window bits, flushes and error numbers are zlib's. */
  zlib: {
    /** With `tuning` (level, memory level and strategy) it compresses, and without it decompresses. */
    open(id: number, windowBits: number, tuning: number[] | undefined): void;
    /** Replaces the input that is left. */
    feed(id: number, input: Uint8Array): void;
    step(
      id: number,
      flush: number,
      room: number,
    ): { output: Uint8Array; taken: number; errno: number; message: string };
    close(id: number): void;
    crc32(bytes: Uint8Array, start: number): number;
  };
}
