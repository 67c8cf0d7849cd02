// A PerformanceObserver gets its marks and measures in one batch, from an immediate.
const { PerformanceObserver, performance } = require('node:perf_hooks');
new PerformanceObserver((list, observer) => {
  console.log(list.getEntries().map(({ name, startTime, duration }) => [name, startTime, duration]));
  observer.disconnect();
}).observe({ entryTypes: ['mark', 'measure'] });
setImmediate(() => console.log('immediate before'));
performance.mark('end', { startTime: 30 });
console.log(performance.mark('start', { startTime: 10, detail: { step: 1 } }));
console.log(performance.measure('whole', 'start', 'end').duration);
performance.measure('tail', { end: 'end', duration: 5 });
setImmediate(() => console.log('immediate after'));
performance.clearMarks('start');
console.log(performance.getEntriesByType('mark').length, performance.getEntriesByName('tail')[0].startTime);
try {
  performance.measure('gone', 'start');
} catch (error) {
  console.log(error.name, error.message);
}
console.log(Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 500);
