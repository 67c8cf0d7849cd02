// Buffers convert between encodings, share or copy memory, read and write numbers, and check their arguments.
const show = (...makers) => { for (const make of makers) { try { console.log(make()); } catch (error) { console.log(error.name, error.code, error.message); } } };
const buffer = require('buffer');
const ENCODINGS = ['utf8', 'UTF-16LE', 'latin1', 'ascii', 'base64', 'base64url', 'hex'];
const sample = Buffer.from('aé€😀?>\ud800');
for (const encoding of ENCODINGS) {
  const text = sample.toString(encoding);
  console.log(JSON.stringify(text), Buffer.from(text, encoding).toString('hex'), Buffer.byteLength(text, encoding));
}
show(
  () => ['YQ', 'Y Q=\n=', 'YWI-_', 'Y', 'YQ==YQ=='].map((text) => Buffer.from(text, 'base64')),
  () => ['abc', '1gff', 'ABé'].map((text) => Buffer.from(text, 'hex')),
  () => JSON.stringify(Buffer.from([0xe2, 0x82, 0x41, 0xf0, 0x9f, 0xff, 0xed, 0xa0, 0x80, 0xef, 0xbb, 0xbf, 0]).toString()),
  () => [Buffer.from([257, -1, '3']), Buffer.from(new Uint16Array([258])), Buffer.from(new String('a')), Buffer.of(1)],
  () => Buffer.from(JSON.parse(JSON.stringify(Buffer.from('hi')))),
  () => [Buffer.alloc(5, 'ab'), Buffer.alloc(2, 'ff', 'hex'), Buffer.alloc(3).fill(7, 1), Buffer.alloc(3, Buffer.of(1, 2))],
  () => [2, 5, undefined].map((length) => Buffer.concat([Buffer.of(1), Uint8Array.of(2, 3)], length)),
  () => { const whole = Buffer.from('hello'); whole.slice(1, -1)[0] = 97; return [`${whole}`, whole.map((byte) => byte + 1), whole.toString('utf8', 1, 3)]; },
  () => { const memory = new ArrayBuffer(4); Buffer.from(memory, 1, 2).fill(9); return new Uint8Array(memory); },
  () => { const text = Buffer.from('abcabc'); return [text.indexOf('bc', 2), text.lastIndexOf('a'), text.indexOf(99), text.includes('x'), text.indexOf(''), text.indexOf('a', -2), text.lastIndexOf('bc', -3), text.indexOf('62', 'hex')]; },
  () => { const room = Buffer.alloc(4); return [room.write('a€€'), room.write('zz', 3), room.write('ff', 'hex'), room]; },
  () => { const target = Buffer.alloc(4); return [Buffer.from('abcdef').copy(target, 1, 2), target, target.swap16()]; },
  () => [['b', 'a', 'ab'].map((text) => Buffer.from(text)).sort(Buffer.compare).join(), Buffer.of(1).equals(Uint8Array.of(1)), Buffer.of(1, 2).compare(Buffer.of(2), 0, 1, 1)],
  () => { const room = Buffer.alloc(8); return [room.writeInt16BE(-2), room.writeUIntLE(0x010203, 2, 3), room.readUint32LE(1), room.readIntBE(0, 3), room.readBigInt64BE(), room.writeFloatLE(1.5, 4), room.readDoubleBE(), room.writeBigUInt64LE(258n), room]; },
  () => [Buffer.isEncoding('Binary'), Buffer.isEncoding('x'), Buffer.of() instanceof Uint8Array, Buffer.of().constructor.name, Buffer.poolSize, buffer.kMaxLength],
  () => [Object.assign(Buffer.of(1), { extra: 'x' }), buffer.isUtf8(Buffer.of(255)), buffer.isAscii(Buffer.of(1))],
  () => [btoa('hé'), atob(' aO k=')],
  () => btoa('€'), () => atob('a'), () => atob('a*'),
  () => Buffer.from(1), () => Buffer.from({}), () => Buffer.from(), () => Buffer.from('a', 'nope'),
  () => Buffer.alloc(-1), () => Buffer.alloc('1'), () => Buffer.alloc(1, 'zz', 'hex'), () => Buffer.concat(['a']), () => Buffer.concat('a'),
  () => Buffer.byteLength(1), () => Buffer.from(new ArrayBuffer(1), 2), () => Buffer.of(1).equals('a'), () => Buffer.of(1).indexOf({}),
  () => Buffer.alloc(4).readInt32LE(1), () => Buffer.alloc(1).readInt16LE(), () => Buffer.alloc(1).writeUInt8(256),
  () => Buffer.alloc(8).writeBigInt64LE(2n ** 63n), () => Buffer.alloc(6).writeUIntBE(-1, 0, 6), () => Buffer.alloc(1).write('a', 2),
  () => Buffer.alloc(1).write(1), () => Buffer.alloc(3).swap16(),
);
