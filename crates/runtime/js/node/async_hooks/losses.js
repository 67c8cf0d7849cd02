// Tells a run that looks at values which stores are current, and where one was lost.
//
// A store is lost where a function that was made under it begins with none, or with one that was not entered inside it.
// The code which that function calls or makes shares the loss, for as long as it has the same store.
'use strict';

const tracker = require('./tracker.js');

/** @typedef {import('./tracker.js').Entry} Entry */
/** @typedef {{ store: unknown, maker: number, callback: number }} Loss The two numbers are scopes. */
/** @typedef {{ entry?: Entry, loss?: Loss }} Opening How one of the program's scopes began. */

const MOST_STORAGES = 6;
/** `enterWith` can nest entries without end. */
const MOST_ENTRIES = 100;

/** @type {{ storage: object, defaultValue: unknown, openings: Map<number, Opening> }[]} */
const followed = [];

/** @type {(entry: Entry | undefined, store: unknown) => boolean} */
function isInside(entry, store) {
  for (let count = 0; entry; entry = entry.outer) {
    if (Object.is(entry.store, store) || ++count > MOST_ENTRIES) return true;
  }
  return false;
}

/** @type {(opening: Opening | undefined, entry: Entry | undefined) => Loss | undefined} */
const sharedLoss = (opening, entry) => (Object.is(opening?.entry?.store, entry?.store) ? opening?.loss : undefined);

/** @type {StoreWatcher} */
const watcher = {
  opens(scope, parent, caller, isCall) {
    for (const { storage, openings } of followed) {
      const entry = tracker.entryOf(storage);
      const around = openings.get(parent);
      const made = around?.entry;
      // Before Node 24, `exit` hides a store by disabling its storage.
      const hadStore = isCall && made?.store !== undefined && !made.wasReplaced && tracker.isEnabled(storage);
      const inherited = sharedLoss(around, entry) ?? sharedLoss(openings.get(caller), entry);
      const isLost = hadStore && !isInside(entry, made.store);
      const isNew = isLost && !(inherited && Object.is(inherited.store, made.store));
      const loss = isNew ? { store: made.store, maker: parent, callback: scope } : inherited;
      if (entry || loss) openings.set(scope, { entry, loss });
    }
  },

  storesIn: (scope) =>
    followed.map(({ storage, defaultValue, openings }) => {
      const entry = tracker.entryOf(storage);
      return { storage, store: entry ? entry.store : defaultValue, loss: sharedLoss(openings.get(scope), entry) };
    }),
};

/** @type {(storage: object, defaultValue: unknown) => void} */
function follow(storage, defaultValue) {
  if (followed.length === 0) binding('context').watchStores(watcher);
  if (followed.length < MOST_STORAGES) followed.push({ storage, defaultValue, openings: new Map() });
}

module.exports = { follow };
