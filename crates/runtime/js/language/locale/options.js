// Keeps locale-aware calls within what is modelled: US English, and the options that each formatter lists.
'use strict';

// Node loads its locale data on first use.
binding('loop').firstUse('Intl', 15_000);

const { refuse } = binding('host');

/**
 * @param {string} api
 * @param {any} locales
 * @param {any} options
 * @param {Record<string, unknown[] | RegExp>} modelled The values that each option may have.
 * @param {string[]} unmodelled The other options that the standard knows. Any further name is ignored, as in Node.
 * @returns {Record<string, any>} The options that were given.
 */
function checkedOptions(api, locales, options, modelled, unmodelled) {
  const [locale = 'en-US'] = [locales].flat();
  if (!/^(en|en-US|default)$/i.test(locale)) refuse(`${api} for the locale ${locale}`);
  /** @type {Record<string, unknown>} */
  const given = {};
  for (const name of [...Object.keys(modelled), ...unmodelled]) {
    const value = options?.[name];
    if (value === undefined) continue;
    const allowed = modelled[name] ?? [];
    if (!(Array.isArray(allowed) ? allowed.includes(value) : allowed.test(value)))
      refuse(`${api} with ${name}: ${value}`);
    given[name] = value;
  }
  return given;
}

module.exports = { checkedOptions };
