const { monitorEventLoopDelay } =
  require('node:perf_hooks');
const lag =
  monitorEventLoopDelay({ resolution: 50 });
const report = (when) =>
  console.log(when, 'lag:', lag.max > 300e6);
lag.enable();

setTimeout(() => {
  const end = Date.now() + 400;
  while (Date.now() < end);
  report('at once,');
  setTimeout(report, 20, 'later,');
}, 125);
