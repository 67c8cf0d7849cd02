// Frames are named after their receivers, and those that await follow the ones that run.
const frames = () => new Error().stack.split('\n').slice(2).map((line) => line.trim().replace(/\(?\/.*?:/, '('));
const top = () => console.log(frames()[1]);
class Base { run() { top(); } static make() { top(); } get size() { return top(); } async wait() { await job(); } }
class Job extends Base {}
function plain() { top(); }
new Job().run();
Job.make();
plain();
plain.call(new Job());
plain.call([]);
({ other: plain }).other();
(function () { top(); }).call(new Job());
(0, new Job().run)();
async function job() {
  await null;
  console.log(frames().filter((frame) => frame.startsWith('at async')));
}
async function main() {
  await Promise.any([Promise.allSettled([1, new Job().wait().then((value) => value)])]);
  await Promise.race([job()]);
  job();
  setImmediate(() => (top(), setTimeout(plain)));
}
main();
