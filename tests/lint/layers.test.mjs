// The project's own ESLint configuration, given one more require in a real file of the library.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';

async function complaints(file, specifier) {
  const code = `module.exports = () => require('${specifier}');`;
  const [{ messages }] = await new ESLint().lintText(code, { filePath: `crates/runtime/js/${file}` });
  return messages.map(({ message }) => message);
}

test('a require that stays in its layer or goes down is accepted', async () => {
  assert.deepEqual(await complaints('node/builtins/os.js', '../../web/abort.js'), []);
  assert.deepEqual(await complaints('web/abort.js', './event.js'), []);
});

test('a require that goes up a layer is rejected', async () => {
  assert.match(String(await complaints('web/abort.js', '../node/loop.js')), /web layer may not require node\/loop/);
  assert.match(String(await complaints('language/date.js', '../web/event.js')), /language layer may not require web/);
});

test('a require that closes a cycle is rejected, even inside a function', async () => {
  assert.deepEqual(await complaints('web/event-target.js', './abort.js'), [
    'This closes a cycle: web/event-target.js → web/abort.js → web/event-target.js.',
  ]);
});

test('a require of a file that is not there is rejected', async () => {
  assert.deepEqual(await complaints('web/abort.js', './absent.js'), ['The library has no file web/absent.js.']);
});
