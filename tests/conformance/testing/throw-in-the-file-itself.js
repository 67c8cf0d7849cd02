// An error that is thrown before any test has started ends the process with code 7, and no test runs.
const { test } = require('node:test');
test('declared', () => console.log('RESULT ran'));
throw new Error('in the file');
