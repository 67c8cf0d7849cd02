// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"fail":{"18":5,"26":1},"AssertionError":1,"ok":0,"equal":{"18":3,"26":2},"notEqual":{"18":3,"26":2},"deepEqual":{"18":3,"26":2},"notDeepEqual":{"18":3,"26":2},"deepStrictEqual":{"18":3,"26":2},"notDeepStrictEqual":{"18":3,"26":2},"strictEqual":{"18":3,"26":2},"notStrictEqual":{"18":3,"26":2},"throws":1,"rejects":[1,"rejects","AsyncFunction"],"doesNotThrow":1,"doesNotReject":[1,"doesNotReject","AsyncFunction"],"ifError":1,"match":{"18":3,"26":2},"doesNotMatch":{"18":3,"26":2},"CallTracker":0,"strict":0,"partialDeepStrictEqual":{"22":3,"26":2},"Assert":1},
  'AssertionError.prototype': {},
  'CallTracker.prototype': {"reset":1,"getCalls":1,"calls":1,"report":0,"verify":0},
  'strict': {"fail":{"18":5,"26":1},"AssertionError":1,"ok":0,"equal":{"18":[3,"strictEqual"],"26":[2,"strictEqual"]},"notEqual":{"18":[3,"notStrictEqual"],"26":[2,"notStrictEqual"]},"deepEqual":{"18":[3,"deepStrictEqual"],"26":[2,"deepStrictEqual"]},"notDeepEqual":{"18":[3,"notDeepStrictEqual"],"26":[2,"notDeepStrictEqual"]},"deepStrictEqual":{"18":3,"26":2},"notDeepStrictEqual":{"18":3,"26":2},"strictEqual":{"18":3,"26":2},"notStrictEqual":{"18":3,"26":2},"throws":1,"rejects":[1,"rejects","AsyncFunction"],"doesNotThrow":1,"doesNotReject":[1,"doesNotReject","AsyncFunction"],"ifError":1,"match":{"18":3,"26":2},"doesNotMatch":{"18":3,"26":2},"CallTracker":0,"strict":0,"partialDeepStrictEqual":{"22":3,"26":2},"Assert":1},
  'Assert.prototype': {"fail":{"22":5,"26":1},"ok":0,"equal":{"22":3,"26":2},"notEqual":{"22":3,"26":2},"deepEqual":{"22":3,"26":2},"notDeepEqual":{"22":3,"26":2},"deepStrictEqual":{"22":3,"26":2},"notDeepStrictEqual":{"22":3,"26":2},"strictEqual":{"22":3,"26":2},"notStrictEqual":{"22":3,"26":2},"partialDeepStrictEqual":{"22":3,"26":2},"throws":1,"rejects":[1,"rejects","AsyncFunction"],"doesNotThrow":1,"doesNotReject":[1,"doesNotReject","AsyncFunction"],"ifError":1,"match":{"22":3,"26":2},"doesNotMatch":{"22":3,"26":2}},
};
