// A timeout only notifies. Destroying, aborting and a cut-off response each give their own events on both sides.
const http = require('node:http');
const watch = (name, emitter, events) => {
  for (const event of events)
    emitter.on(event, (error) => console.log(name, event, error?.code ?? '', error?.message ?? ''));
};
const server = http.createServer((req, res) => {
  watch('  server req', req, ['aborted', 'error', 'close']);
  watch('  server res', res, ['finish', 'close']);
  if (req.url !== '/silent') res.write('part');
  if (req.url === '/cut') setTimeout(() => res.destroy(), 40);
});
async function scenario(title, options, act) {
  console.log(title);
  const request = http.get({ host: '127.0.0.1', port: server.address().port, ...options });
  watch('  request', request, ['timeout', 'abort', 'error', 'close']);
  request.on('response', (res) => watch('  response', res, ['data', 'aborted', 'error', 'end', 'close']));
  act?.(request);
  await new Promise((resolve) => request.on('close', () => setTimeout(resolve, 40)));
}
server.listen(0, '127.0.0.1', async () => {
  await scenario('timeout', { path: '/silent', timeout: 60 }, (request) =>
    request.on('timeout', () => request.destroy()),
  );
  await scenario('own error', { path: '/silent' }, (request) =>
    request.setTimeout(60, () => request.destroy(new Error('slow'))),
  );
  await scenario('signal', { path: '/silent', signal: AbortSignal.timeout(60) });
  await scenario('at once', { path: '/silent' }, (request) => request.destroy());
  await scenario('cut off', { path: '/cut' });
  await scenario('mid-body', { path: '/long' }, (request) =>
    request.on('response', () => setTimeout(() => request.abort(), 20)),
  );
  server.close();
});
