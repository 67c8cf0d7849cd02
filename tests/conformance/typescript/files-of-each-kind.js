// The extension, or else the syntax, decides how TypeScript is loaded. Versions before 22 cannot load it.
const fs = require('node:fs');
fs.writeFileSync('script.cts', "const kind: string = typeof require; exports.kind = kind;");
fs.writeFileSync('module.mts', "export const kind: string = typeof require; export type { A } from './none.ts';");
fs.writeFileSync('found.ts', "import { kind } from './script.cts';\r\nexport default <T,>(x: T) => [kind, x];");
fs.writeFileSync('plain.ts', "\ufeffimport type { A } from 'none';\nmodule.exports = 'CommonJS' as A;");
(async () => {
  try {
    console.log(require('./script.cts'), require('./plain.ts'));
  } catch (error) {
    console.log(error.name, error.message);
  }
  await import('./module.mts').then((it) => console.log(it.kind), (error) => console.log(error.code));
  await import('./found.ts').then((it) => console.log(it.default(1)), (error) => console.log(error.code));
})();
