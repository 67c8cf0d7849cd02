// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"unescapeBuffer":2,"unescape":[2,"qsUnescape"],"escape":[1,"qsEscape"],"stringify":4,"encode":[4,"stringify"],"parse":4,"decode":[4,"parse"]},
};
