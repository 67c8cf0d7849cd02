// A stack trace names the program's frames at their typed lines and columns, and is made when it is first read.
const show = ({ stack }) => {
  const lines = stack.split('\n').filter((line) => !line.includes('node:'));
  console.log(lines.join('\n').replaceAll(__filename, 'main'));
};
const id = (x) => x;
function make() { return id(new Error(id('made'))); }
class Shape {
  constructor() { this.error = this.area(); }
  area() { return [1].map(() => make())[0]; }
}
const object = { method() { return id('😀') && new Shape().error; } };
show(object.method());

class Custom extends Error {
  constructor(message) { super(message); this.name = 'Custom'; }
}
show(new Custom('named later'));

try { id(object.missing.key); } catch (error) { show(error); }
try { JSON.parse(''); } catch (error) { show(error); }
new Promise(function executor() { show(new Error('in an executor')); });

function hidden(target) { Error.captureStackTrace(target, hidden); return target; }
show(hidden({ name: 'Plain', message: 'object' }));

Error.stackTraceLimit = 1;
show(make());
Error.prepareStackTrace = (error, sites) => sites.map((site) => [site.getFunctionName(), site.getLineNumber()]);
console.log(make().stack);
console.log(String(setTimeout).includes('hx'), String(Math.max), 'stack' in Error.prototype);
