// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"lookup":2,"lookupService":2,"Resolver":0,"setDefaultResultOrder":1,"setServers":[1,"defaultResolverSetServers"],"getServers":[0,"bound getServers"],"resolve":[2,"bound resolve"],"resolve4":[2,"bound queryA"],"resolve6":[2,"bound queryAaaa"],"resolveAny":[2,"bound queryAny"],"resolveCaa":[2,"bound queryCaa"],"resolveCname":[2,"bound queryCname"],"resolveMx":[2,"bound queryMx"],"resolveNaptr":[2,"bound queryNaptr"],"resolveNs":[2,"bound queryNs"],"resolvePtr":[2,"bound queryPtr"],"resolveSoa":[2,"bound querySoa"],"resolveSrv":[2,"bound querySrv"],"resolveTxt":[2,"bound queryTxt"],"reverse":[2,"bound getHostByAddr"],"getDefaultResultOrder":0,"resolveTlsa":[2,"bound queryTlsa"]},
  'Resolver.prototype': {"resolveAny":[2,"queryAny"],"resolve4":[2,"queryA"],"resolve6":[2,"queryAaaa"],"resolveCaa":[2,"queryCaa"],"resolveCname":[2,"queryCname"],"resolveMx":[2,"queryMx"],"resolveNs":[2,"queryNs"],"resolveTxt":[2,"queryTxt"],"resolveSrv":[2,"querySrv"],"resolvePtr":[2,"queryPtr"],"resolveNaptr":[2,"queryNaptr"],"resolveSoa":[2,"querySoa"],"reverse":[2,"getHostByAddr"],"resolve":2,"resolveTlsa":[2,"queryTlsa"]},
};
