// Library functions have Node's names, lengths and kinds, however they are reached.
const fs = require('node:fs');
const { types, promisify, callbackify } = require('node:util');

console.log(fs.promises.writeFile, fs.promises.watch, require('node:events').once, fs.stat, fs.createReadStream);
console.log(Object.prototype.toString.call(fs.promises.stat), types.isAsyncFunction(require('node:timers/promises').setTimeout));
console.log(promisify(fs.readFile).length, callbackify(fs.promises.readFile).name, require('node:zlib').gzip.length);
console.log(Buffer.from.length, Buffer.prototype.toString.length, process.exit.length, fetch.length, console.log.name);
console.log(require('node:stream').Readable.prototype.pipe.length, require('node:http').get.length);
