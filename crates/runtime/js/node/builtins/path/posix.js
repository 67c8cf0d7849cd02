// `path/posix`, which on Linux is `path`.
'use strict';

module.exports = require('../path.js');
