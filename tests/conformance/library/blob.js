// A Blob is read in microtasks: at once on Node 18, and later part by part.
const { File } = require('buffer');
const blob = new Blob(['ab', Uint8Array.of(99), new Blob(['dé'])], { type: 'Text/X' });
console.log(blob, blob.slice(1, -1), [[[blob]]], new File(['a'], 'a.txt', { lastModified: 5 }));

let hops = 0;
for (const each of [blob, blob.slice(1, 3), blob.slice(2, 2), new Blob(['']), new Blob()]) {
  each.text().then((text) => console.log(JSON.stringify(text), hops));
  each.arrayBuffer().then((buffer) => console.log(buffer.byteLength, hops));
}
new Blob([...'many parts']).text().then((text) => console.log(text, hops));
(function count() { if (++hops < 12) queueMicrotask(count); })();
