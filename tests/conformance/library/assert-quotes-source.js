// `assert.ok` without a message quotes the call that failed.
const assert = require('assert');
const attempt = (action) => { try { action(); } catch (error) { console.log(JSON.stringify(error.message)); } };
attempt(() => assert(1 > 2));
attempt(() => { assert.ok([].includes(')') && f(1)); });
attempt(() => {
  assert.strict.ok(
    false ||
      null
  );
});
