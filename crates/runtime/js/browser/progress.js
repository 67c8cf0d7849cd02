// How far the page has loaded.
'use strict';

const { words } = require('./surface.js');

const progress = {
  readyState: 'loading',
  /** Whether the page names anything that tells of its loading. */
  isWatched: words.some((word) =>
    /^(on)?(load|pageshow|readystatechange)$|^(DOMContentLoaded|readyState)$/i.test(word),
  ),
};

module.exports = { progress };
