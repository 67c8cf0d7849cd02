// Finds the file that a bare specifier, or one that begins with `#`, stands for.
'use strict';

const { codedError } = require('../../web/errors.js');
const { folderOf } = require('../modules/units.js');

const host = binding('host');
const source = binding('source');

/** Whether the running statement is ready for an error, as around the `require` of an optional package. */
function isInTry() {
  const statement = source.statement();
  const site = statement === undefined ? undefined : source.site(statement);
  return site !== undefined && source.isInTry(source.idOf(site.file) ?? '', site.span.start);
}

/**
 * Gives a path or the name of a built-in, and nothing if Node too would not find it.
 * @param {string} specifier
 * @param {string} from The path of the file that asks.
 * @param {'require' | 'import'} verb
 * @returns {string | undefined}
 */
function findPackage(specifier, from, verb) {
  const refuse = () => host.refuse(verb === 'require' ? `require('${specifier}')` : `import '${specifier}'`);
  if (/^[a-z]+:/.test(specifier)) refuse();
  const onSite = host.hasProject ? undefined : require('./site-packages.js').findOnSite(specifier, from, verb);
  if (onSite !== undefined) return onSite ?? undefined;
  const folder = folderOf(from).slice(host.root.length + 1);
  /** @type {PackageAnswer} */
  const answer =
    host.hasProject && from.startsWith(`${host.root}/`)
      ? (binding('project').findPackage(specifier, folder, verb === 'import') ?? refuse())
      : { kind: 'missing', inProject: false };
  const importer = verb === 'import' ? ` imported from ${from}` : '';
  switch (answer.kind) {
    case 'file':
      return answer.name.endsWith('.node')
        ? host.refuse(`the native addon ${answer.name}`)
        : `${host.root}/${answer.name}`;
    case 'builtIn':
      return answer.name;
    case 'notExported': {
      const fault =
        answer.subpath === '.'
          ? 'No "exports" main defined'
          : `Package subpath '${answer.subpath}' is not defined by "exports"`;
      throw codedError(
        Error,
        'ERR_PACKAGE_PATH_NOT_EXPORTED',
        `${fault} in ${host.root}/${answer.manifest}${importer}`,
      );
    }
    case 'importNotDefined': {
      const fault = `Package import specifier "${specifier}" is not defined in package ${host.root}/${answer.manifest}`;
      throw codedError(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', `${fault} imported from ${from}`);
    }
    default:
      // Outside a project it may well be installed where the code is meant to run.
      if (!answer.inProject && !isInTry()) refuse();
      if (!answer.inProject) host.noteMissingFile(`node_modules/${specifier}`);
      return undefined;
  }
}

module.exports = { findPackage };
