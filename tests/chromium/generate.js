// Makes pages from a seed, whose order of output does not depend on timing. docs/testing.md says why it does not.

const MARKUP = `<div id="outer"><p id="text" class="a">x</p><div id="inner"><button id="button">Go</button></div>
<input type="checkbox" id="box"></div>`;
const TARGETS = ['window', 'document', 'outer', 'inner', 'button', 'box'];
const PRIORITIES = ['user-blocking', 'user-visible', 'background'];
/** Deeper zero timers would be clamped, and then race with the other tasks. */
const DEEPEST = 4;

const PRELUDE = `const log = console.log, channel = new MessageChannel(), jobs = [], handles = [];
const [outer, inner, button, box, text] = ['outer', 'inner', 'button', 'box', 'text'].map((id) => document.getElementById(id));
onmessage = channel.port1.onmessage = channel.port2.onmessage = ({ data }) => jobs[data]();
const job = (run) => jobs.push(run) - 1;
const tell = (records) => records.map((it) => [it.type, it.target.nodeName, it.attributeName, it.oldValue, it.addedNodes.length, it.removedNodes.length]).join(' ');
addEventListener('error', (event) => log('error', event.error));`;

/** @typedef {(depth: number) => string} Form A statement, given how deeply it is nested. */

class Generator {
  #state;
  #labels = 0;
  /** How the present scene may queue work. @type {Form[]} */
  #queueing = [];
  /** Whether a promise may be left rejected, which queues a task. */
  #mayReject = false;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1) >>> 0;
  }

  /** @param {number} bound */
  #below(bound) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  /** @type {<T>(items: T[]) => T} */
  #pick(items) {
    return items[this.#below(items.length)];
  }

  /** @param {string[]} values */
  #log(...values) {
    return `log(${[++this.#labels, ...values].join(', ')});`;
  }

  /** @type {(depth: number, count?: number) => string} */
  #statements(depth, count = depth >= DEEPEST ? 0 : this.#below(4 - Math.floor(depth / 2))) {
    const statement = () =>
      this.#pick(this.#queueing.length > 0 && this.#below(5) < 3 ? this.#queueing : this.#plain)(depth);
    return Array.from({ length: count }, statement).join('\n');
  }

  /** @type {(depth: number, ...shown: string[]) => string} A function's body. */
  #body(depth, ...shown) {
    return `{ ${this.#log(...shown)} ${this.#statements(depth + 1)} }`;
  }

  /** @type {(depth: number, ...shown: string[]) => string} A body that the browser calls, and so may throw. */
  #callback(depth, ...shown) {
    const body = this.#body(depth, ...shown);
    return this.#below(10) > 0 ? body : `{ ${body} throw ${++this.#labels}; }`;
  }

  /** Each listener and observer is called only once, so that every program ends. @type {Form} */
  #listener = (depth) => {
    const type = this.#pick(['click', 'click', 'ping', 'change']);
    const act = this.#pick([
      '',
      '',
      '',
      'event.stopPropagation();',
      'event.stopImmediatePropagation();',
      'event.preventDefault();',
    ]);
    const shown = ['event.type', 'event.eventPhase', 'event.isTrusted', 'event.defaultPrevented', 'box.checked'];
    const options = `{ once: true, capture: ${this.#below(3) === 0} }`;
    return `${this.#pick(TARGETS)}.addEventListener('${type}', (event) => { ${act} ${this.#callback(depth, ...shown)} }, ${options});`;
  };

  /** @type {Form} */
  #observer = (depth) => {
    const options = this.#pick([
      'attributes: true, attributeOldValue: true',
      'childList: true',
      'childList: true, attributes: true, characterData: true, subtree: true',
      "attributeFilter: ['class'], subtree: true",
    ]);
    const callback = `(records, self) => { self.disconnect(); ${this.#callback(depth, 'tell(records)')} }`;
    return `new MutationObserver(${callback}).observe(${this.#pick(['outer', 'text', 'text'])}, { ${options} });`;
  };

  #mutation = () =>
    this.#pick([
      `text.textContent = ${this.#below(3)};`,
      `text.innerHTML = '<b>${this.#below(3)}</b> &amp; more';`,
      `text.setAttribute('title', ${this.#below(3)});`,
      `outer.dataset.count = ${this.#below(3)};`,
      `text.classList.${this.#pick(['add', 'remove', 'toggle'])}('${this.#pick(['a', 'b'])}');`,
      `text.style.left = '${this.#below(2)}px';`,
      "text.appendChild(document.createElement('i'));",
      "text.append('y', document.createElement('u'));",
      'text.firstChild?.remove();',
      "if (text.firstChild) text.firstChild.nodeValue = 'z';",
      this.#log('text.outerHTML'),
    ]);

  /** What queues microtasks at most. @type {Form[]} */
  #plain = [
    () => this.#log(),
    (depth) => `queueMicrotask(() => ${this.#callback(depth)});`,
    (depth) => `Promise.resolve().then(() => ${this.#body(depth)}).then(() => ${this.#body(depth + 1)});`,
    (depth) =>
      `(async () => { await ${this.#pick(['null', 'Promise.resolve()', '{ then: (go) => go() }'])}; ${this.#body(depth)} })();`,
    (depth) => `Promise.resolve().then(() => Promise.reject(0)).catch(() => ${this.#body(depth)});`,
    () => (this.#mayReject ? `Promise.reject(${++this.#labels});` : this.#log()),
    this.#listener,
    this.#listener,
    this.#observer,
    this.#mutation,
    this.#mutation,
    () => `${this.#pick(['button', 'box', 'inner'])}.click();`,
    () =>
      `${this.#pick(TARGETS)}.dispatchEvent(new Event('ping', { bubbles: ${this.#below(3) > 0}, cancelable: true }));`,
  ];

  /** @type {(set: string, clear: string, rest?: string) => Form[]} */
  #handled(set, clear, rest = '') {
    /** @type {Form} */
    const start = (depth) => `handles.push(${set}(() => ${this.#callback(depth)}${rest}));`;
    return [start, start, start, start, () => `${clear}(handles.at(-${1 + this.#below(3)}));`];
  }

  /** @returns {Form[]} */
  #tasks() {
    const priority = () => `{ priority: '${this.#pick(PRIORITIES)}' }`;
    return [
      ...this.#handled('setTimeout', 'clearTimeout', this.#pick(['', ', 0', ', -5', ', 0.5'])),
      (depth) => `postMessage(job(() => ${this.#callback(depth)}), '*');`,
      (depth) => `channel.${this.#pick(['port1', 'port2'])}.postMessage(job(() => ${this.#callback(depth)}));`,
      (depth) => `scheduler.postTask(() => ${this.#body(depth)}, ${priority()}).then(() => { ${this.#log()} });`,
      (depth) =>
        `scheduler.postTask(async () => { ${this.#body(depth)} await scheduler.yield(); ${this.#body(depth)} }, ${priority()});`,
      (depth) =>
        `{ const late = Promise.reject(${++this.#labels}); setTimeout(() => late.catch(() => ${this.#body(depth)})); }`,
    ];
  }

  /** A chain of timers, each of which races a longer one that was set first. */
  #clamped() {
    const step = this.#pick(['level(depth + 1)', 'queueMicrotask(() => level(depth + 1))']);
    const reset = `depth === ${this.#below(20)} ? postMessage(job(() => level(depth + 1))) : ${step}`;
    return `(function level(depth) { let waiting = 2;
      const finish = (name) => () => { log(depth, name); if (--waiting === 0 && depth < 9) ${reset}; };
      setTimeout(finish('longer'), ${1 + this.#below(4)}); setTimeout(finish('zero')); })(1);`;
  }

  #scene() {
    const kind = this.#pick([
      'tasks',
      'tasks',
      'tasks',
      'tasks',
      'tasks',
      'frames',
      'frames',
      'delay',
      'idle',
      'clamp',
    ]);
    this.#mayReject = kind === 'tasks';
    if (kind === 'clamp') return this.#clamped();
    if (kind === 'tasks') this.#queueing = this.#tasks();
    if (kind === 'frames') this.#queueing = this.#handled('requestAnimationFrame', 'cancelAnimationFrame');
    if (kind === 'idle') this.#queueing = this.#handled('requestIdleCallback', 'cancelIdleCallback');
    if (kind === 'delay') this.#queueing = this.#handled('setTimeout', 'clearTimeout', `, ${1 + this.#below(6)}`);
    return this.#statements(0, 4 + this.#below(4));
  }

  page() {
    const loading = () => {
      const [target, type] = this.#pick([
        ['document', 'DOMContentLoaded'],
        ['document', 'readystatechange'],
        ['window', 'load'],
      ]);
      return `${target}.addEventListener('${type}', () => ${this.#callback(2, 'document.readyState')}, { once: true });`;
    };
    const script = () => `<script${this.#pick(['', '', ' type="module"'])}>${loading()} ${this.#callback(1)}</script>`;
    const scripts = Array.from({ length: this.#below(3) }, script);
    const reports = ['unhandledrejection', 'rejectionhandled'].map(
      (type) =>
        `addEventListener('${type}', ({ reason }) => { log('${type}', reason); queueMicrotask(() => log('after')); });`,
    );
    const start = `addEventListener('load', () => postMessage(job(() => {\n${this.#scene()}\n})));`;
    const clicks = Array.from({ length: this.#below(4) === 0 ? 1 + this.#below(2) : 0 }, () =>
      this.#pick(['#button', '#box']),
    );
    // These are added only by a real click, so that the scene cannot use them up.
    const forClicks = Array.from({ length: clicks.length * 3 }, () => this.#listener(1));
    const onClick = `addEventListener('click', (event) => { if (event.isTrusted) { ${forClicks.join('\n')} } }, true);`;
    const source = `${MARKUP}\n<script>${[PRELUDE, ...reports, onClick, start].join('\n')}</script>\n${scripts.join('\n')}`;
    return { source, isMarkup: true, clicks };
  }
}

/** @param {number} seed */
export const generate = (seed) => new Generator(seed).page();
