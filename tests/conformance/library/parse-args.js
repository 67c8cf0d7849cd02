// util.parseArgs reads long, short and grouped options, and names what is wrong with a command line.
const { parseArgs } = require('util');
const options = {
  name: { type: 'string', short: 'n' },
  all: { type: 'boolean', short: 'a' },
  tag: { type: 'string', multiple: true },
  size: { type: 'string', default: '1' },
  verbose: { type: 'boolean', short: 'v', multiple: true },
};
const lines = [
  '--x', '-x', 'p', '--name', '-n', '--tag', '--name --all', '-n -a', '--all=1', '--name=-a', '--name=', '-anb -vv',
  '-an b p', '--x=1 --y -zw p --name', '-- -a -', '--no-all', '--no-name', '--no-verbose', '--name -', '--size 2 --size=a=b',
  '--tag a --tag=b', '--name -- p', '-n=1',
];
const settings = [{}, { allowPositionals: true, allowNegative: true }, { strict: false, tokens: true }];
for (const line of lines) {
  for (const setting of settings) {
    try {
      console.log(line, JSON.stringify(parseArgs({ args: line.split(' '), options, ...setting })));
    } catch (error) {
      console.log(line, error.name, error.code, error.message);
    }
  }
}
console.log(parseArgs(), process.mainModule === module, typeof process.getuid());
