// The `stream/promises` module.
'use strict';

const { whenFinished } = require('../../streams/finished.js');
const { whenPiped } = require('../../streams/pipeline.js');

module.exports = { finished: whenFinished, pipeline: whenPiped };
