// The report is TAP up to Node 22, and a tree from 24. Durations, folders and stack frames are masked here.
const assert = require('node:assert');
const { before, describe, it, test } = require('node:test');
let report = '';
process.stdout.write = (text) => Boolean((report += text));
process.on('exit', () => {
  const masked = report.replace(/[\d.]+ms\)/g, 'ms)').replace(/(duration_ms:?) [\d.]+/g, '$1').replace(/'\/.*\//g, "'");
  const isFrame = (line) => /^ +(at |async |new Promise|Array\.)|\(\/|node:|\.js:\d+:\d+$(?<!test at .*)/.test(line);
  require('node:fs').writeSync(1, masked.split('\n').filter((line) => !isFrame(line)).join('\n'));
});
test('passes', (t) => t.diagnostic('a note'));
test('fails', () => assert.strictEqual(1, 2));
test('parent', async (t) => {
  await t.test('good # child', () => {});
  await t.test('bad child', () => Promise.reject(new TypeError('no')));
});
test('skipped', { skip: 'a reason' }, () => {});
test.todo('planned');
describe('suite', () => describe('inner', () => it('deep', () => {})));
describe('hook', () => {
  before(() => Promise.reject(new Error('hook')));
  it('cancelled', () => {});
});
test('slow', { timeout: 1 }, () => new Promise((resolve) => setTimeout(resolve, 30)));
test('ends early', () => void setImmediate(() => Promise.reject(new Error('late'))));
test('last', () => new Promise((resolve) => setTimeout(resolve, 50)));
