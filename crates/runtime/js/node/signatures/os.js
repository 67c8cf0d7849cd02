// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"arch":0,"availableParallelism":{"18":[0,"getAvailableParallelism"],"22":[0,""]},"cpus":0,"endianness":0,"freemem":{"18":[0,"getFreeMem"],"22":[0,""]},"getPriority":1,"homedir":{"18":[0,"__node_internal_checkError"],"20":[0,"wrappedFn"]},"hostname":{"18":[0,"__node_internal_checkError"],"20":[0,"wrappedFn"]},"loadavg":0,"networkInterfaces":0,"platform":0,"release":[0,"getOSRelease"],"setPriority":2,"tmpdir":0,"totalmem":{"18":[0,"getTotalMem"],"22":[0,""]},"type":[0,"getOSType"],"userInfo":1,"uptime":{"18":[0,"__node_internal_checkError"],"20":[0,"wrappedFn"]},"version":[0,"getOSVersion"],"machine":[0,"getMachine"]},
  'homedir': {"withoutStackTrace":[0,"checkError"]},
  'hostname': {"withoutStackTrace":[0,"checkError"]},
  'uptime': {"withoutStackTrace":[0,"checkError"]},
};
