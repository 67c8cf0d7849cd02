// The `async_hooks` module. Hooks and ids would show resources of Node's that the library does not have.
'use strict';

const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');
const { AsyncResource } = require('../async_hooks/resource.js');
const { AsyncLocalStorage } = require('../async_hooks/storage.js');

module.exports = { AsyncLocalStorage, AsyncResource };

refuseCalls(module.exports, 'async_hooks', [
  'createHook',
  'executionAsyncId',
  'executionAsyncResource',
  'triggerAsyncId',
]);
refuseReads(module.exports, 'async_hooks', ['asyncWrapProviders']);
