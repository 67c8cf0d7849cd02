// Node quotes its own source above an error that it threw itself.
require('node:fs').readFileSync('missing.txt');
