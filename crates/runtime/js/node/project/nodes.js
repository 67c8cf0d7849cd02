// Nodes of the virtual disk that stand for real files, and read them when they are first needed.
'use strict';

const { refuse } = binding('host');
const project = binding('project');

/** @type {(Node: any, name: string, entry: ProjectEntry) => any} */
function nodeFor(Node, name, entry) {
  if (entry.kind === 'directory') return Object.assign(new Node('directory', 0o755), { realName: name });
  if (entry.kind === 'link') return Object.assign(new Node('link', 0o777), { target: entry.target });
  if (entry.kind === 'withheld') return Object.assign(new Node('link', 0o777), { isWithheld: true });
  return Object.assign(new Node('file', 0o644), {
    mounted: () => project.text(name) ?? refuse(`reading ${name}`),
    load: () => project.bytes(name) ?? refuse(`reading ${name}`),
  });
}

module.exports = { nodeFor };
