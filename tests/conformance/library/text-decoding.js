// Decoders hold back a character that is split between chunks, and replace what is not one.
const { StringDecoder } = require('string_decoder');
const bytes = Buffer.from('a€😀é');
const chunked = (source, size) => Array.from({ length: Math.ceil(source.length / size) }, (_, i) => source.subarray(i * size, (i + 1) * size));
for (const [encoding, source] of [[undefined, bytes], ['utf8', bytes.subarray(0, 6)], ['base64', bytes], ['hex', bytes], ['ucs2', Buffer.from('a😀b', 'utf16le')]]) {
  for (const size of encoding === 'ucs2' ? [2, 4] : [1, 2, 4]) {
    const decoder = new StringDecoder(encoding);
    console.log(decoder.encoding, JSON.stringify([...chunked(source, size).map((chunk) => decoder.write(chunk)), decoder.end()]));
  }
}

const encoder = new TextEncoder();
console.log(encoder.encode('é\ud800'), encoder.encode(), encoder.encodeInto('a😀b', new Uint8Array(5)), encoder.encoding);
const decoder = new TextDecoder();
console.log(chunked(Buffer.from('\ufeffa€\ufeff'), 2).map((chunk) => escape(decoder.decode(chunk, { stream: true }))), decoder.decode());
console.log(decoder.decode(Uint8Array.of(97, 0xe2).buffer), new TextDecoder('utf8', { ignoreBOM: true }).decode(Buffer.from('\ufeff')).length);
console.log(new TextDecoder('utf-16le').decode(Uint8Array.of(0xff, 0xfe, 97, 0, 98)), new TextDecoder('latin1').decode(Uint8Array.of(0xe9)));
console.log(decoder, encoder, require('util').TextDecoder === TextDecoder);
for (const fail of [() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)), () => new StringDecoder('nope')]) {
  try { fail(); } catch (error) { console.log(error.name, error.code, error.message); }
}
