// A program written against the npm package of Hexloop's first release, commit d6c0740. Such programs keep working, so
// when this one fails, change the package and not the program.
import assert from 'node:assert/strict';
import { explore, link, run } from 'hexloop';

const files = { 'a.mjs': "import { n } from './b.mjs'; console.log(n);", 'b.mjs': 'export const n = 5;' };
const { stdout, stderr, exitCode, stopped, notes, trace } = await run(files, { node: 20, seed: 2, module: 'detect' });
assert.deepEqual([stdout, stderr, exitCode, stopped, notes, trace], ['5\n', '', 0, null, [], null]);

const race = 'setTimeout(() => console.log("timeout"));\nsetImmediate(() => console.log("immediate"));';
const { complete, limit, slackMs, runs, outcomes } = await explore(race, { slack: 4 });
assert.deepEqual([complete, limit, slackMs, typeof runs], [true, null, 4, 'number']);
assert.deepEqual(
  outcomes.map((outcome) => [outcome.stdout, outcome.stderr, outcome.exitCode, typeof outcome.why]),
  [
    ['timeout\nimmediate\n', '', 0, 'string'],
    ['immediate\ntimeout\n', '', 0, 'string'],
  ],
);
for (const schedule of [outcomes[1].schedule, 's1AQEB_3KdPg']) {
  assert.equal((await run(race, { schedule })).stdout, 'immediate\ntimeout\n');
}

const { steps, truncated } = (await run(race, { trace: true })).trace;
assert.deepEqual([steps[0].at, steps[0].iteration, steps[0].stage, truncated], [0, 0, 'main', false]);
assert.ok(steps.some((step) => step.stage.loop === 'check'));

const address = await link(race, { site: 'https://example.test/', step: 3, embed: true });
assert.match(address, /^https:\/\/example\.test\/#v1=[\w-]+&embed=1$/);

const endless = await run('while (true) {}', { limits: { statements: 100 } });
assert.deepEqual([endless.exitCode, endless.stopped.includes('100 statements')], [125, true]);
await assert.rejects(run('1', { node: 12 }), /Node 12 is not modelled/);
await assert.rejects(run('1', { limits: { steps: 1 } }), /no option or limit called steps/);
await assert.rejects(run('1', { schedule: 's1AAAA' }), /damaged/);
await assert.rejects(run(5), /must be a string/);

console.log('done');
