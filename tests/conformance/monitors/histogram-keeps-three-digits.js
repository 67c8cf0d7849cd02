// A histogram counts small values exactly, and larger ones in ranges of three significant digits.
const { createHistogram } = require('node:perf_hooks');
const histogram = createHistogram();
console.log(histogram.min, histogram.minBigInt, histogram.percentile(50), [...histogram.percentiles]);
for (const value of [3, 3, 10, 2047, 2049, 123456789, 5000000000n]) histogram.record(value);
const { count, min, max, maxBigInt, mean, stddev } = histogram;
console.log(count, min, max, maxBigInt, Math.round(mean), Math.round(stddev));
console.log([1, 50, 75, 99.9].map((percent) => histogram.percentile(percent)), [...histogram.percentiles].join(' '));
