// The way from a public stream to its inside, which costs no loading for code that only asks what a value is.
'use strict';

const { Slots } = require('../interface.js');

/** @type {InstanceType<typeof Slots<InstanceType<typeof import('./supply.js').Supply>>>} */
const supplies = new Slots('ReadableStream');
/** @type {InstanceType<typeof Slots<InstanceType<typeof import('./drain.js').Drain>>>} */
const drains = new Slots('WritableStream');

module.exports = { drains, supplies };
