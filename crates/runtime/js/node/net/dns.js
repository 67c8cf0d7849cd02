// What `dns` and `dns/promises` share.
'use strict';

const { checkType, invalidArgType, invalidArgValue } = require('../../web/errors.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');

const ERROR_NAMES = [
  'NODATA',
  'FORMERR',
  'SERVFAIL',
  'NOTFOUND',
  'NOTIMP',
  'REFUSED',
  'BADQUERY',
  'BADNAME',
  'BADFAMILY',
  'BADRESP',
  'CONNREFUSED',
  'TIMEOUT',
  'EOF',
  'FILE',
  'NOMEM',
  'DESTRUCTION',
  'BADSTR',
  'BADFLAGS',
  'NONAME',
  'BADHINTS',
  'NOTINITIALIZED',
  'LOADIPHLPAPI',
  'ADDRGETNETWORKPARAMS',
  'CANCELLED',
];
const RECORD_TYPES = ['', '4', '6', 'Any', 'Caa', 'Cname', 'Mx', 'Naptr', 'Ns', 'Ptr', 'Soa', 'Srv', 'Tlsa', 'Txt'];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

let resultOrder = 'verbatim';

/** @type {(hostname: any, options: any) => { family: number, all: boolean }} */
function readLookup(hostname, options) {
  if (!hostname) refuse('dns.lookup of an empty name');
  checkType(hostname, 'string', 'hostname');
  if (options !== undefined && typeof options !== 'number' && typeof options !== 'object') {
    throw invalidArgType('options', 'of type object or integer', options);
  }
  const given = typeof options === 'number' ? options : (options?.family ?? 0);
  const family = given === 'IPv4' || given === 'IPv6' ? Number(given[3]) : given;
  if (![0, 4, 6].includes(family)) {
    throw invalidArgValue(typeof options === 'number' ? 'family' : 'options.family', family, 'must be one of: 0, 4, 6');
  }
  if (options?.all !== undefined) checkType(options.all, 'boolean', 'options.all');
  return { family, all: options?.all === true };
}

/** @type {(target: Record<string, any>, owner: string) => void} */
function addSharedExports(target, owner) {
  target.getDefaultResultOrder = () => resultOrder;
  target.setDefaultResultOrder = (/** @type {string} */ order) => {
    if (!ORDERS.includes(order)) throw invalidArgValue('dnsOrder', order, `must be one of: '${ORDERS.join("', '")}'`);
    resultOrder = order;
  };
  for (const name of ERROR_NAMES) target[name] = name === 'EOF' ? name : `E${name}`;
  const queries = RECORD_TYPES.map((type) => `resolve${type}`);
  refuseCalls(target, owner, [...queries, 'reverse', 'lookupService', 'Resolver', 'getServers', 'setServers']);
}

module.exports = { addSharedExports, readLookup };
