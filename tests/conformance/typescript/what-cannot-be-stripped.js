// Syntax that needs generated code is rejected with one code, and a syntax error with another. No file is found without its extension.
const fs = require('node:fs');
const files = {
  'enum.ts': 'const enum A { B }',
  'namespace.ts': 'namespace A {\n  export const b = 1;\n}',
  'module.ts': 'module A { export type B = 1 }',
  'parameter.ts': 'class A {\n  constructor(private x: number) {}\n}\n',
  'angle.ts': 'const a = <string>b;',
  'import.cts': "import fs = require('fs');",
  'export.cts': 'export = 1;',
  'broken.ts': 'const x: = 3;',
  'twice.ts': 'let x: number; let x;',
  'typed.js': 'let x: number = 1;',
};
for (const [name, text] of Object.entries(files)) {
  fs.writeFileSync(name, text);
  try {
    require(`./${name}`);
  } catch (error) {
    console.log(name, error.name, error.code, name === 'broken.ts' ? '' : error.message);
    if (/^(namespace|parameter)/.test(name)) console.log(error.stack.split('\n\n')[0].replace(/.*\//, ''));
  }
}
try {
  require('./enum');
} catch (error) {
  console.log(error.code);
}
