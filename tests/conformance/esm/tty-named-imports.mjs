// Importing `tty`'s classes by name is no use of them.
import tty, { isatty, ReadStream, WriteStream } from 'node:tty';

console.log(isatty(1), isatty === tty.isatty, ReadStream === tty.ReadStream, WriteStream === tty.WriteStream);
