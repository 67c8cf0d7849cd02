// A page's globals. Each loads its file when it is first read, and the rest of Chromium's are refused by name.
'use strict';

const { running, report, targets } = require('./dispatch.js');
const { EventTarget, defineHandler } = require('./event-target.js');
const { classes } = require('./events.js');
const names = require('./names.js');
const { complete, mentioned } = require('./surface.js');
const { now } = require('./tasks.js');

const host = binding('host');

const HIDDEN = { writable: true, configurable: true };

/** @type {(name: string, load: () => unknown) => void} */
function lazy(name, load) {
  const set = (/** @type {unknown} */ value) => {
    Reflect.defineProperty(globalThis, name, { ...HIDDEN, value });
    return value;
  };
  Object.defineProperty(globalThis, name, { get: () => set(load()), set, configurable: true });
}

/** @type {(list: string, file: () => any) => void} */
function exportsOf(list, file) {
  for (const name of list.split(' ')) lazy(name, () => file()[name]);
}

class Window extends EventTarget {}
complete(Window);
// The object in between holds the elements that have an id.
Object.setPrototypeOf(Window.prototype, Object.create(EventTarget.prototype));
Object.setPrototypeOf(globalThis, Window.prototype);
Reflect.deleteProperty(globalThis, Symbol.toStringTag);
targets.set(globalThis, { listeners: [] });

class Performance {
  now() {
    return now();
  }

  get timeOrigin() {
    return require('../language/date.js').EPOCH + binding('page').start;
  }
}
complete(Performance);

const ready = { ...classes, EventTarget, Performance, Window, performance: new Performance() };
exportsOf(Object.keys(ready).join(' '), () => ready);
exportsOf('self parent frames', () => ({ self: globalThis, parent: globalThis, frames: globalThis }));
exportsOf('reportError', () => ({ reportError: (/** @type {unknown} */ error) => report(error) }));
exportsOf('console alert', () => require('./console.js'));
exportsOf('setTimeout setInterval clearTimeout clearInterval queueMicrotask', () => require('./timers.js'));
exportsOf('requestAnimationFrame cancelAnimationFrame', () => require('./frames.js'));
exportsOf('requestIdleCallback cancelIdleCallback', () => require('./frames.js'));
exportsOf('MessageChannel MessagePort postMessage', () => require('./messages.js'));
exportsOf('AbortController AbortSignal', () => require('./abort.js'));
exportsOf('scheduler', () => require('./scheduler.js'));
exportsOf('Storage localStorage sessionStorage', () => require('./storage.js'));
exportsOf('fetch Headers Request Response', () => require('./fetch.js'));
exportsOf('MutationObserver MutationRecord', () => require('./dom/observers.js'));
exportsOf('DOMException', () => require('../web/dom-exception.js'));
exportsOf('structuredClone', () => require('../web/clone.js'));
for (const name of /** @type {const} */ (['atob', 'btoa'])) {
  lazy(
    name,
    () =>
      (/** @type {unknown[]} */ ...args) =>
        require('../web/base64.js')[name](args),
  );
}
exportsOf('TextEncoder TextDecoder', () => require('../web/text-encoding.js'));
exportsOf('URL', () => require('../web/url/url.js'));
exportsOf('URLSearchParams', () => require('../web/url/search-params.js'));
exportsOf('Intl', () => require('../language/locale/intl.js'));
exportsOf('FinalizationRegistry', () => require('../language/stand-ins.js'));
const NODE_CLASSES =
  'Node CharacterData Text Comment DocumentFragment Document Element HTMLElement NodeList HTMLCollection';
for (const name of mentioned(`${NODE_CLASSES} ${Object.values(names.interfaces).join(' ')}`)) {
  lazy(name, () => require('./dom/document.js').classNamed(name));
}
const { Date: EngineDate } = globalThis;
lazy('Date', () => require('../language/date.js').onVirtualClock(EngineDate));
require('../language/locale/install.js');
Math.random = Object.defineProperty(host.random, 'name', { value: 'random' });
// Only a page that is isolated from other origins has it.
Reflect.deleteProperty(globalThis, 'SharedArrayBuffer');

let windowName = '';
Object.defineProperties(globalThis, {
  window: { get: () => globalThis },
  top: { get: () => globalThis },
  document: { get: () => require('./dom/document.js').document },
  name: {
    get: () => windowName,
    set(value) {
      windowName = `${value}`;
    },
    configurable: true,
  },
  event: {
    get: () => running.event,
    set(value) {
      Object.defineProperty(globalThis, 'event', { ...HIDDEN, value });
    },
    configurable: true,
  },
  // The number of frames in the page.
  length: { ...HIDDEN, value: 0 },
  // Each script declares these for its hooks.
  $hxF: { writable: true },
  $hxQuiet: { writable: true },
});

const isMissing = (/** @type {string} */ name) => !Object.hasOwn(globalThis, name);
for (const name of mentioned(names.functions).filter(isMissing)) {
  lazy(name, () => require('../language/stand-ins.js').absentClass(name));
}
for (const name of mentioned(names.values).filter(isMissing)) {
  if (name.startsWith('on')) defineHandler(globalThis, name.slice(2));
  else lazy(name, () => host.refuse(name));
}
for (const name of mentioned(names.fixedValues).filter(isMissing)) {
  const stop = () => host.refuse(name);
  Object.defineProperty(globalThis, name, { get: stop, set: stop, configurable: true });
}
