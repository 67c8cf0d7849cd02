// The `stream/promises` module.
'use strict';

const { whenFinished } = require('../../internal/streams/finished.js');
const { whenPiped } = require('../../internal/streams/pipeline.js');

module.exports = { finished: whenFinished, pipeline: whenPiped };
