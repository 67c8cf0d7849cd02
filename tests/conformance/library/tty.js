// Without a terminal, no descriptor is a TTY and no standard stream is one of `tty`'s sockets.
const tty = require('node:tty');
const { Socket } = require('node:net');
const { isatty, ReadStream, WriteStream } = tty;

console.log(Object.keys(tty), tty === require('tty'));
console.log([0, 1, 2, 99, -1, 1.5, 2 ** 31, NaN, '1', 1n, null, undefined, {}, Symbol('fd')].map(isatty).join());
console.log(isatty(require('node:fs').openSync(__filename)));
for (const each of [isatty, ReadStream, WriteStream]) console.log(typeof each, each.name, each.length);
for (const Class of [ReadStream, WriteStream]) {
  console.log(Object.getPrototypeOf(Class) === Socket, Class.prototype instanceof Socket, Object.keys(Class.prototype));
  console.log([process.stdin, process.stdout, process.stderr].map((stream) => stream instanceof Class));
}
console.log(WriteStream.prototype.isTTY, ReadStream.prototype.isTTY, process.stdout.isTTY);
