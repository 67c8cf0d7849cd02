// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"_errnoException":{"18":[3,"__node_internal_errnoException"],"20":0},"_exceptionWithHostPort":{"18":[5,"__node_internal_exceptionWithHostPort"],"20":0},"_extend":2,"callbackify":1,"debug":[2,"debuglog"],"debuglog":2,"deprecate":{"18":3,"20":4,"24":3},"format":0,"formatWithOptions":1,"getSystemErrorMap":0,"getSystemErrorName":1,"inherits":2,"inspect":2,"isArray":{"18":1,"22":[1,"deprecated"]},"isBoolean":1,"isBuffer":1,"isDeepStrictEqual":{"18":2,"24":3},"isNull":1,"isNullOrUndefined":1,"isNumber":1,"isString":1,"isSymbol":1,"isUndefined":1,"isRegExp":{"18":0,"22":[0,"deprecated"]},"isObject":1,"isDate":{"18":0,"22":[0,"deprecated"]},"isError":1,"isFunction":1,"isPrimitive":1,"log":0,"MIMEType":1,"MIMEParams":0,"parseArgs":0,"promisify":1,"stripVTControlCharacters":1,"toUSVString":1,"TextDecoder":0,"TextEncoder":0,"transferableAbortSignal":1,"transferableAbortController":0,"aborted":[2,"aborted","AsyncFunction"],"styleText":{"20":2,"24":3},"parseEnv":1,"getCallSite":[0,"getCallSites"],"getCallSites":0,"getSystemErrorMessage":1,"diff":2,"setTraceSigInt":1,"convertProcessSignalToExitCode":1,"markPromiseAsHandled":1,"debounce":2,"throttle":3},
  'MIMEType.prototype': {"toJSON":[0,"toString"]},
  'MIMEParams.prototype': {"delete":1,"get":1,"has":1,"set":2,"entries":[0,"entries","GeneratorFunction"],"keys":[0,"keys","GeneratorFunction"],"values":[0,"values","GeneratorFunction"],"toJSON":[0,"toString"]},
  'TextDecoder.prototype': {"decode":0},
  'TextEncoder.prototype': {"encode":0,"encodeInto":2},
  'MIMEType': {"parse":1},
};
