// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"nextTick":1,"exit":1,"hrtime":1,"uptime":0,"cwd":[0,"wrappedCwd"],"memoryUsage":0,"kill":2,"emitWarning":4,"getActiveResourcesInfo":0,"openStdin":[0,""],"reallyExit":0,"hasUncaughtExceptionCaptureCallback":0,"setUncaughtExceptionCaptureCallback":1},
  'hrtime': {"bigint":[0,"hrtimeBigInt"]},
  'memoryUsage': {"rss":0},
};
