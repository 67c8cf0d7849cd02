// Each version has the built-ins of its own V8, and no others.
const features = {
  findLast: [].findLast, toSorted: [].toSorted, with: [].with, isWellFormed: ''.isWellFormed, fromAsync: Array.fromAsync,
  groupBy: Object.groupBy, withResolvers: Promise.withResolvers, union: new Set().union, take: [].values().take,
  try: Promise.try, isError: Error.isError, escape: RegExp.escape, getOrInsert: new Map().getOrInsert,
  InternalError: globalThis.InternalError, lineNumber: function () {}.lineNumber,
};
console.log(Object.keys(features).filter((name) => features[name] !== undefined).join(' '));
console.log(new URLSearchParams({ a: 'b' }).toString(), structuredClone(new ArrayBuffer(2)).byteLength);
