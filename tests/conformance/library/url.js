// URL follows the standard and stays in step with its searchParams; url.parse and querystring keep their older rules.
const url = require('url');
const querystring = require('querystring');
const show = (...makers) => { for (const make of makers) { try { console.log(make()); } catch (error) { console.log(error.name, error.message, { ...error }); } } };
process.on('warning', (warning) => console.log(warning.code));

const address = new URL('../b c/é?x=1&y=a+b&x=%zz#top', 'HTTPS://user:pw@Example.COM:443/a/d/');
console.log(address, JSON.stringify({ address }), [[[address, address.searchParams]]]);
address.searchParams.set('x', "é ~*'");
address.searchParams.append('a', '');
address.searchParams.sort();
console.log(address.href, address.searchParams.keys(), address.searchParams.entries());
Object.assign(address, { port: 8080, protocol: 'http', search: 'q=1', hash: '', pathname: '?', hostname: 'bad host' });
console.log(`${address}`, [...address.searchParams], url.format(address, { auth: false }), url.urlToHttpOptions(address));
const params = new URLSearchParams({ a: 1, b: [2, 3] });
params.append('a', 2);
params.delete('a', '1');
params.forEach((value, name) => console.log(name, value));
show(
  () => [params, params.get('z'), params.getAll('b'), params.size, `${new URLSearchParams([['a', 'b']])}`, new URLSearchParams()],
  () => ['http://0x7f.1:80', 'http://[::1]:3000/', 'data:text/plain,a b', 'file:///a/../b', 'mailto:a@b'].map((text) => new URL(text)).map(({ origin, host, pathname }) => `${origin} ${host} ${pathname}`),
  () => [URL.canParse?.('nope'), URL.parse?.('nope'), URL.parse?.('a', 'http://b')?.href],
  () => new URL('/relative'), () => new URL('a', 'b'), () => new URL(), () => new URLSearchParams([['a']]), () => params.append('a'),
  () => [url.pathToFileURL('/a b/#?%é[~]/').href, url.fileURLToPath('file:///a%20b')], () => url.fileURLToPath('http://a/').x,
  () => url.parse('http://u%20:p@Host.com:8080/a b?x=1&x=2#h', true),
  () => ['/a?b=1', 'a/b#c', '//host/a', 'http://a', 'mailto:a@b.c', 'http://[::1]:1', '?q', 'file:///a', "/it's", 'localhost:3000/a'].map((text) => Object.values(url.parse(text)).join('|')),
  () => [url.format({ protocol: 'https', hostname: 'a', port: 1, pathname: 'b?', query: { c: [1, 2] }, hash: 'd' }), url.format({ pathname: '/a', search: 'b' })],
  () => [url.resolve('/one/two', 'three'), url.resolve('http://a.com/b/c', '../d?e'), url.resolve('http://a.com', 'https://b.com')],
  () => [querystring.parse('a=1&a=2&b&=c&d=%E2%82%AC+%zz=&&'), querystring.parse('a:1;b:2', ';', ':', { maxKeys: 1 })],
  () => [querystring.stringify({ a: [1, 'é '], b: null, c: {}, d: true, e: [] }), querystring.escape("a'+"), querystring.unescape('%41+%')],
);
