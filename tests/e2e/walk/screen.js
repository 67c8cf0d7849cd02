// All that the walk knows of the page, read in one call so that a step stays cheap.
import { inflateRawSync } from 'node:zlib';

/** Runs in the page. */
async function read(waitsForRun) {
  const find = (selector) => document.querySelector(selector);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const isBusy = () => !find('.cm-line') || find('main[aria-busy=true]') || (waitsForRun && find('.predicting'));
  const deadline = Date.now() + 60_000;
  do await new Promise((resolve) => setTimeout(resolve, 5));
  while (isBusy() && !find('.failure') && Date.now() < deadline);

  const prefix = 'hexloop.draft.v1.';
  const drafts = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  const [version, module] = texts('.bar option:checked');
  const dialogKind = find('dialog .drafts') ? 'drafts' : find('dialog form.fields') ? 'file' : 'other';
  return {
    failure: find('.failure')?.textContent ?? (isBusy() ? 'no run arrived' : undefined),
    code: texts('.cm-line').join('\n'),
    tab: [...document.querySelectorAll('.tab')].indexOf(find('.tab.showing')),
    isPredicting: Boolean(find('.predicting')),
    isGuessing: !find('.log'),
    isStale: Boolean(find('.log.stale')),
    isWhole: Boolean(find('.log')) && !find('.log > button') && / 0$/.test(find('.status').textContent),
    output: texts('.log samp'),
    guessCards: texts('.guess samp'),
    version: version?.replace('Node ', ''),
    isModule: !module?.includes('CommonJS'),
    dialog: find('dialog[open]') ? dialogKind : undefined,
    drafts: Object.fromEntries(drafts.map(([key, value]) => [key.slice(prefix.length), value])),
    fragment: location.hash,
    openDraft: location.hash ? undefined : history.state,
    historyEntry: navigation.currentEntry.id,
    canGoBack: navigation.canGoBack,
    canGoForward: navigation.canGoForward,
  };
}

export const readScreen = (page, waitsForRun) => page.evaluate(read, waitsForRun);

/** The `[name, text]` pairs of a stored draft, as docs/link-format.md describes them. */
export function filesOf(stored) {
  const payload = Buffer.from(stored.split(/v[12]=/)[1], 'base64url');
  return JSON.parse(inflateRawSync(payload.subarray(4)).toString()).files;
}
