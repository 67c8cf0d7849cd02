// `Object.keys` and JSON show a stream's plain fields, and never meet a cycle.
const fs = require('node:fs');
const { Readable, Writable, Duplex, PassThrough } = require('node:stream');

const filled = new Readable({ read() {} }).on('end', () => {});
filled.push('a');
const busy = new Writable({ write() {} });
busy.write('a');
busy.write('b');
for (const stream of [new Readable(), new Writable(), new Duplex(), new PassThrough(), filled, busy]) {
  console.log(Object.keys(stream).join(), JSON.stringify(stream));
}
console.log(Object.keys(filled._readableState).join(), Object.keys(busy._writableState).join());
const others = [fs.createReadStream(__filename), new (require('node:net').Socket)(), require('node:zlib').createGzip()];
console.log(others.map((stream) => typeof JSON.stringify(stream)));
