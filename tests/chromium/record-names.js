// Records the names that real Chromium gives a page, so that the browser's library can refuse those that it lacks.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { runInChromium } from './pages.js';

const FILE = 'crates/runtime/js/browser/names.js';

function list() {
  const TAGS = `a area audio base blockquote body br button canvas caption col colgroup data datalist del details dialog
    div dl fieldset form h1 h2 h3 h4 h5 h6 head hr html img input ins label legend li link map menu meta meter ol
    optgroup option output p picture pre progress q script select slot source span style table tbody td template textarea
    tfoot th thead time title tr track ul video`.split(/\s+/);
  const SHARED = `CharacterData Comment CSSStyleDeclaration Document DocumentFragment DOMTokenList Element Event
    HTMLCollection HTMLElement HTMLMediaElement MessageEvent MouseEvent Node NodeList Performance PointerEvent Text
    UIEvent`.split(/\s+/);
  const own = (/** @type {object} */ holder) => Object.getOwnPropertyNames(holder).sort();
  const isFixed = (/** @type {string} */ name) => {
    const { writable, set } = Object.getOwnPropertyDescriptor(window, name) ?? {};
    return (!writable && !set) || name === 'location' || name === 'status';
  };
  const isFunction = (/** @type {string} */ name) =>
    typeof Object.getOwnPropertyDescriptor(window, name)?.value === 'function';
  const interfaces = Object.fromEntries(TAGS.map((tag) => [tag, document.createElement(tag).constructor.name]));
  const membersOf = (/** @type {string} */ name) => [name, own(Reflect.get(window, name).prototype).join(' ')];
  const values = own(window).filter((name) => !isFunction(name));
  const names = {
    functions: own(window).filter(isFunction).join(' '),
    values: values.filter((name) => !isFixed(name)).join(' '),
    fixedValues: values.filter(isFixed).join(' '),
    interfaces,
    members: Object.fromEntries([...SHARED, ...new Set(Object.values(interfaces))].sort().map(membersOf)),
  };
  console.log(JSON.stringify(names));
}

const [json] = await runInChromium([{ source: `(${list})()`, isMarkup: false, clicks: [] }], { quietMs: 0, tabs: 1 });
const text = `// The names that Chromium gives a page. Written by \`node tests/chromium/record-names.js\`.
'use strict';

module.exports = ${json};`;
writeFileSync(FILE, await format(text, { ...(await resolveConfig(FILE)), filepath: FILE }));
