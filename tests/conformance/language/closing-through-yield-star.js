// Counts the hops of closing generators that are inside yield*, and shows what their blocks see.
let hop = 0;
(async () => { while (++hop < 90) await null; })();
const log = (...values) => console.log(hop, ...values);
async function* inner() { try { log(yield 1); yield 2; } finally { log('inner'); } }
async function* middle() { try { yield* inner(); log('after'); } catch (error) { log('caught', error); } finally { log('middle'); } }
async function* outer() { yield* middle(); }
(async () => {
  for await (const item of outer()) break;
  log('left');
  const sent = middle();
  log(await sent.next(), await sent.next('sent'), await sent.return());
  const thrown = middle();
  log(await thrown.next(), await thrown.throw('oops'));
})();
