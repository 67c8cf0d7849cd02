// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"Url":0,"parse":[3,"urlParse"],"resolve":[2,"urlResolve"],"resolveObject":[2,"urlResolveObject"],"format":[2,"urlFormat"],"URL":1,"URLSearchParams":0,"domainToASCII":1,"domainToUnicode":1,"pathToFileURL":{"18":1,"20":2},"fileURLToPath":1,"urlToHttpOptions":1,"fileURLToPathBuffer":1,"URLPattern":0},
  'Url.prototype': {"parse":3,"format":0,"resolve":1,"resolveObject":1,"parseHost":0},
  'URL': {"createObjectURL":1,"revokeObjectURL":1,"parse":1,"canParse":1},
  'URL.prototype': {"toJSON":0},
  'URLSearchParams.prototype': {"append":2,"delete":1,"get":1,"getAll":1,"has":1,"set":2,"sort":0,"entries":0,"forEach":1,"keys":0,"values":0},
  'URLPattern.prototype': {"exec":0,"test":0},
};
