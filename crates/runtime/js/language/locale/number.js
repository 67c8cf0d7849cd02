// Numbers in US English.
'use strict';

const { checkedOptions } = require('./options.js');

/** @type {Record<string, string>} */
const CURRENCIES = {
  USD: '$',
  EUR: '€',
  GBP: '£',
  JPY: '¥',
  INR: '₹',
  CAD: 'CA$',
  AUD: 'A$',
  CNY: 'CN¥',
  BRL: 'R$',
};
const MODELLED = {
  style: ['decimal', 'percent', 'currency'],
  currency: Object.keys(CURRENCIES),
  notation: ['standard'],
  useGrouping: [true, false],
  minimumIntegerDigits: /^([1-9]|1\d|2[01])$/,
  minimumFractionDigits: /^(1?\d|20)$/,
  maximumFractionDigits: /^(1?\d|20)$/,
};
const UNMODELLED = [
  ...['minimumSignificantDigits', 'maximumSignificantDigits', 'currencyDisplay', 'currencySign', 'signDisplay'],
  ...['numberingSystem', 'roundingMode', 'roundingIncrement', 'roundingPriority', 'trailingZeroDisplay'],
];

/**
 * The digits of `magnitude` × 10^`shift`, rounded half up. It is the shortest decimal form that is rounded, so 1.005
 * gives 1.01, unlike `toFixed`.
 * @type {(magnitude: number | bigint, shift: number) => string}
 */
function scaledDigits(magnitude, shift) {
  const [, whole, fraction = '', exponent = 0] = /^(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(`${magnitude}`) ?? [];
  const power = Number(exponent) + shift - fraction.length;
  const [significand, unit] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(power))];
  return `${power >= 0 ? significand * unit : (significand + unit / 2n) / unit}`;
}

/** @type {(api: string, locales: unknown, options: unknown) => (value: number | bigint) => string} */
function numberFormatter(api, locales, options) {
  const given = checkedOptions(api, locales, options, MODELLED, UNMODELLED);
  const { style = 'decimal', currency, useGrouping = true, minimumIntegerDigits = 1 } = given;
  if (style === 'currency' && !currency) throw new TypeError('Currency code is required with currency style.');
  const usual = style === 'currency' && currency !== 'JPY' ? 2 : 0;
  const fewest = Number(given.minimumFractionDigits ?? Math.min(usual, given.maximumFractionDigits ?? usual));
  const most = Number(given.maximumFractionDigits ?? Math.max(fewest, style === 'decimal' ? 3 : usual));
  if (fewest > most) throw new RangeError('maximumFractionDigits value is out of range.');

  /** @param {number | bigint} magnitude */
  function unsigned(magnitude) {
    if (Number.isNaN(magnitude)) return 'NaN';
    if (magnitude === Infinity) return '∞';
    const scaled = scaledDigits(magnitude, most + (style === 'percent' ? 2 : 0));
    const all = scaled.padStart(most + Number(minimumIntegerDigits), '0');
    const whole = all.slice(0, all.length - most);
    const fraction = all.slice(whole.length).replace(/0+$/, '').padEnd(fewest, '0');
    return (useGrouping ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) + (fraction && `.${fraction}`);
  }
  return (value) => {
    const negative = value < 0 || Object.is(value, -0);
    const symbol = style === 'currency' ? CURRENCIES[currency] : '';
    return `${negative ? '-' : ''}${symbol}${unsigned(negative ? -value : value)}${style === 'percent' ? '%' : ''}`;
  };
}

module.exports = { numberFormatter };
