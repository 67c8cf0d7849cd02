// Sorts a short array with the comparisons that V8 makes, in V8's order.
//
// That decides the result when a comparator is inconsistent, as the common `(a, b) => a > b` is.
'use strict';

/**
 * Takes the run at the start, reversed if it descends, and inserts each later item by binary search.
 * @template T
 * @param {T[]} array
 * @param {(a: T, b: T) => number} compare
 */
function sortShort(array, compare) {
  const items = [...array];
  const precedes = (/** @type {T} */ a, /** @type {T} */ b) => +compare(a, b) < 0;
  let sorted = 1;
  if (items.length >= rules.shortestSortWithRun) {
    const descends = precedes(items[1], items[0]);
    do sorted++;
    while (sorted < items.length && precedes(items[sorted], items[sorted - 1]) === descends);
    if (descends) items.unshift(...items.splice(0, sorted).reverse());
  }

  for (; sorted < items.length; sorted++) {
    let [low, high] = [0, sorted];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (precedes(items[sorted], items[middle])) high = middle;
      else low = middle + 1;
    }
    items.splice(low, 0, ...items.splice(sorted, 1));
  }
  items.forEach((item, index) => (array[index] = item));
  return array;
}

module.exports = { sortShort };
