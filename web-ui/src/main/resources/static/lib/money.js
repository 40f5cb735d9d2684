import { locale } from './language.js';
import { shop } from './shop.js';

/**
 * 1999 with two decimals is "19.99". Digits are moved, never divided, so nothing is rounded.
 * @param {number} minorUnits
 * @param {number} decimals
 */
export function toDecimal(minorUnits, decimals) {
  const digits = String(minorUnits).padStart(decimals + 1, '0');
  return /** @type {`${number}`} */ (decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits);
}

/** @type {Intl.NumberFormat | undefined} */
let format;

/** @param {number} minorUnits */
export function formatMoney(minorUnits) {
  // The server's count of decimals rules: a browser's own differs for some currencies.
  const { currency, currencyDecimals: decimals } = shop;
  format ??= new Intl.NumberFormat(locale, {
    style: 'currency',
    currency,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return format.format(toDecimal(minorUnits, decimals));
}

/** @param {string} text with the full-width digits and marks of a Chinese keyboard */
export const halfWidth = (text) => text.replace(/[０-９．，]/g, (character) => character.normalize('NFKC'));

const NOTATIONS = [
  /^(?<whole>\d+)(?:\.(?<fraction>\d+))?$/, // 1299 and 1299.5
  /^(?<whole>\d+),(?<fraction>\d{1,2})$/, // 1299,50; with three digits the comma might mark thousands
  /^(?<whole>[1-9]\d{0,2}(?:,\d{3})+)\.(?<fraction>\d+)$/, // 1,299.50
  /^(?<whole>[1-9]\d{0,2}(?:\.\d{3})+),(?<fraction>\d+)$/, // 1.299,50
];

/**
 * Reads a typed price. What could mean two amounts ("1,000"), or has more decimals than the currency, is not read.
 * @param {string} text
 * @param {number} decimals
 * @returns {number | undefined} minor units
 */
export function parseMoney(text, decimals) {
  const typed = halfWidth(text).trim();
  const parts = NOTATIONS.map((notation) => notation.exec(typed)?.groups).find(Boolean);
  if (!parts) return undefined;
  const { whole, fraction = '' } = parts;
  if (fraction.length > decimals) return undefined;
  return Number(whole.replace(/\D/g, '') + fraction.padEnd(decimals, '0'));
}
