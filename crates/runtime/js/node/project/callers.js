// Some of Node's deprecations warn only of the project's own code.
'use strict';

const { isInPackage, isLibrary } = require('../../language/places.js');
const { originOf } = require('../../language/stack.js');

const isCalledByPackage = () => isInPackage(originOf(new Error()).find((site) => !isLibrary(site) && !site.isNative()));

module.exports = { isCalledByPackage };
