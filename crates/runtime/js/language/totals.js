// The total that a skipped loop would have reached, rounding included.
'use strict';

/**
 * Adds `addend` to `total` `passes` times in floating point, while `addend` grows by `growth`. All are whole numbers
 * and none is negative.
 *
 * Between two powers of two, every sum is rounded to a multiple of one unit, and the rounding repeats every two units
 * of passes. So a few such periods are run, and the rest of the way to the next power is an arithmetic series.
 * @type {(total: number, addend: number, growth: number, passes: number) => number}
 */
function addPasses(total, addend, growth, passes) {
  const run = (/** @type {number} */ count) => {
    for (const end = Math.max(passes - count, 0); passes > end; passes--, addend += growth) total += addend;
    return total;
  };
  while (passes > 0 && Number.isFinite(total)) {
    const bits = Math.max(BigInt(total).toString(2).length, 53);
    const [ceiling, period] = [2 ** bits, 2 ** (bits - 52)];
    const before = run(period);
    const gain = run(period) - before;
    if (total >= ceiling) continue;

    const acceleration = BigInt(period) ** 2n * BigInt(growth);
    const after = (/** @type {bigint} */ n) => BigInt(total) + n * BigInt(gain) + (acceleration * n * (n + 1n)) / 2n;
    let periods = 0n;
    for (let leap = 1n << 53n; leap > 0n; leap >>= 1n) {
      if (periods + leap <= passes / period && after(periods + leap) < ceiling) periods += leap;
    }
    total = Number(after(periods));
    addend += Number(periods) * period * growth;
    passes -= Number(periods) * period;
  }
  return total;
}

module.exports = { addPasses };
