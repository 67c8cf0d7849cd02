// Rescues a page that cannot start. A cached `index.html` may name the files of a release that the server has replaced,
// so this file alone has the same address in every release.

/** The page's own messages are in the wasm that did not start, so these two are here. */
const MESSAGES = {
  en:
    'Hexloop could not start. Check the connection and reload the page: your drafts are still saved. ' +
    'It needs Chrome or Edge 123, Firefox 121, Safari 17.5, or a later version.',
  ru:
    'Hexloop не удалось запустить. Проверьте соединение и перезагрузите страницу: черновики сохранены. ' +
    'Нужен Chrome или Edge 123, Firefox 121, Safari 17.5 или более новая версия.',
};

function recover() {
  removeEventListener('error', recover, true);
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  // A reload asks the server for the page. If that has been tried, the cause is something else.
  if (navigation.type !== 'reload') {
    location.reload();
    return;
  }
  const message = document.createElement('p');
  message.lang = navigator.language.startsWith('ru') ? 'ru' : 'en';
  message.textContent = message.lang === 'ru' ? MESSAGES.ru : MESSAGES.en;
  message.setAttribute('role', 'alert');
  message.style.padding = '2em';
  (document.body || document.documentElement).prepend(message);
}

// A file that fails to load sends its error to its own element, so the listener must capture.
addEventListener('error', recover, true);
addEventListener('hexloop:started', () => removeEventListener('error', recover, true));
