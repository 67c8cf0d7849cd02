// Paths are taken apart and put together by their text alone.
const path = require('path');
for (const each of ['', '.', '..', '/', '//', '//a', 'a/', '/a/b.tar.gz', 'a//b/../.rc', '../../a/./', '/../a.', 'a/..', './x..y/', '/a//b//']) {
  console.log(JSON.stringify([each, path.normalize(each), path.dirname(each), path.basename(each), path.extname(each), Object.values(path.parse(each))]));
}
console.log(path.join(), path.join('a', '', '../..', 'b/'), path.resolve('/a', 'b', '/c', '../d/'), path.resolve('x') === `${process.cwd()}/x`);
console.log([['/a/b', '/a/c/d'], ['/', '/a'], ['/a/bb', '/a/b'], ['a', 'a'], ['/a/b', '/']].map(([from, to]) => path.relative(from, to)));
console.log(path.basename('/a/b.js', '.js'), path.basename('/a/.js', '.js'), path.isAbsolute('a'), path.sep, path.posix === require('path/posix'));
console.log(path.format({ dir: '/a', name: 'b', ext: 'c' }), path.format({ root: '/', base: 'b', ext: '.x' }), path.format({}));
for (const fail of [() => path.join('a', 1), () => path.resolve(null), () => path.basename('a', 1), () => path.format('a')]) {
  try { fail(); } catch (error) { console.log(error.code, error.message); }
}
