// A built-in that the version lacks is missing in a callback too.
const show = () => console.log(typeof [].toSorted, typeof ''.isWellFormed);
show();
[1].forEach(show);
process.nextTick(show);
