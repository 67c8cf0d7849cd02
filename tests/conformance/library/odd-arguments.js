// Streams, buffers, URLs and zlib check their arguments and receivers, and keep their constants.
'use strict';
const { Duplex, Readable, Writable } = require('stream');
const zlib = require('zlib');

function attempt(run) {
  try {
    console.log(run());
  } catch (error) {
    console.log(error.name, error.code, error.code && error.message);
  }
}

for (const Kind of [Readable, Writable, Duplex]) {
  attempt(() => typeof new Kind({ defaultEncoding: 'morse' }));
  const stream = new Kind();
  for (const name of ['mine', 'end', 'drain', 'finish', 'error', 'close']) stream.on(name, () => {});
  console.log(stream.eventNames().join());
}
attempt(() => new Writable().setDefaultEncoding({ name: 'utf8' }));

for (const text of ['xyyz', 'xxyy', 'xxyyyy']) {
  const [bytes, needle] = [Buffer.from(text), Buffer.from('yy')];
  console.log(bytes.indexOf(needle, 0, 'ucs2'), bytes.indexOf(needle, 3, 'ucs2'), bytes.lastIndexOf('\u7979', 'ucs2'));
}
attempt(() => new Buffer(3, 'hex'));
attempt(() => require('fs').opendir('.'));
attempt(() => require('querystring').parse('a=1&b=2', null, null, { maxKeys: '1' }));
attempt(() => require('querystring').parse('a=1', null, null, null));
attempt(() => URL.canParse());
attempt(() => new URLSearchParams().has(Symbol('name')));
attempt(() => URLSearchParams.prototype.get.call({}));
attempt(() => new URLSearchParams().keys().next.call({}));
attempt(() => (require('os').EOL = '\r\n'));
attempt(() => (zlib.constants.Z_FINISH = 0));
attempt(() => zlib.Gzip() instanceof zlib.Gzip);
