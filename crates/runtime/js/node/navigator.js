// The global `navigator`.
'use strict';

const { refuseMembers } = require('../language/unmodelled.js');
const { expose, needPermit } = require('../web/interface.js');

const LANGUAGES = Object.freeze(['en-US']);

class Navigator {
  constructor() {
    needPermit(undefined);
  }

  get hardwareConcurrency() {
    return require('./builtins/os.js').availableParallelism();
  }

  get language() {
    return LANGUAGES[0];
  }

  get languages() {
    return LANGUAGES;
  }

  get userAgent() {
    return `Node.js/${parseInt(rules.release, 10)}`;
  }

  get platform() {
    return 'linux x86_64';
  }
}
expose(Navigator);
Reflect.deleteProperty(Navigator.prototype, Symbol.toStringTag);
if (rules.navigatorHasLocks) refuseMembers(Navigator, 'navigator', ['locks']);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
