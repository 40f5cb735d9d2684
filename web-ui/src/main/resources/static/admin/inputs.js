// Parsers of typed text. Each gives the one thing that the text can mean, or throws a Mistake.
import { twoDigits } from '../lib/clock.js';
import { formatCount } from '../lib/language.js';
import { formatMoney, halfWidth, parseMoney, toDecimal } from '../lib/money.js';
import { shop } from '../lib/shop.js';
import { Mistake } from '../lib/form.js';
import { t } from './text/index.js';

export const MAX_STOCK = 1_000_000_000;
const MAX_PRICE = 1_000_000_000;

/**
 * @param {number} most
 * @returns {(typed: string) => string}
 */
export const textOfUpTo = (most) => (typed) => {
  if ([...typed].length > most) throw new Mistake(t.mistakes.tooLong(most));
  return typed;
};

export const text = textOfUpTo(200);
export const description = textOfUpTo(10_000);

/** @param {string} typed of a picture or a page */
export function address(typed) {
  if (!/^(https:\/\/[^/\s\\]|\/(?![/\\]))\S*$/.test(typed)) throw new Mistake(t.mistakes.address);
  return textOfUpTo(2000)(typed);
}

/** @param {string} typed a SKU, or the id of a sale or a listing */
export function identifier(typed) {
  if (!/^[A-Za-z0-9][\w.-]{0,63}$/.test(typed)) throw new Mistake(t.mistakes.identifier);
  return typed;
}

/**
 * Digits only: "1.000" is one to some and a thousand to others.
 * @param {number} least
 * @param {number} most
 * @returns {(typed: string) => number}
 */
export const wholeNumber = (least, most) => (typed) => {
  const digits = halfWidth(typed);
  const value = Number(digits);
  if (/^\d+$/.test(digits) && value >= least && value <= most) return value;
  throw new Mistake(t.mistakes.wholeNumber(formatCount(least), formatCount(most)));
};

export const examplePrice = () => toDecimal(1299, shop.currencyDecimals);

/** @param {string} typed */
export function price(typed) {
  const minorUnits = parseMoney(typed, shop.currencyDecimals);
  if (minorUnits === undefined) throw new Mistake(t.mistakes.price(examplePrice()));
  if (minorUnits > MAX_PRICE) throw new Mistake(t.mistakes.priceTooHigh(formatMoney(MAX_PRICE)));
  return minorUnits;
}

/** @param {string | number} instant as the minute that this device's time zone calls it */
export function localMinute(instant) {
  const date = new Date(instant);
  const day = `${String(date.getFullYear()).padStart(4, '0')}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
  return `${day}T${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

/** @param {string} typed by a date field, which gives nothing for one that is half filled */
export function day(typed) {
  if (!/^(19[7-9]|[2-8]\d\d)\d-\d\d-\d\d$/.test(typed)) throw new Mistake(t.mistakes.day);
  return typed;
}

/** @param {string} typed an order's number, perhaps as a list shortens it, or a payment's reference */
export const numberOrReference = (typed) => text(typed.replace(/^([\da-f]{8})(…|\.{3})$/i, '$1'));

/**
 * @param {string | undefined} before the field's instant so far, whose seconds are kept unless the field is edited
 * @returns {(typed: string) => string}
 */
export const instant = (before) => (typed) => {
  if (before && typed === localMinute(before)) return before;
  const time = Date.parse(typed);
  if (Number.isNaN(time)) throw new Mistake(t.mistakes.time);
  // When the clocks change, some minutes never come and others come twice.
  const twice = [30, 60].some((minutes) => localMinute(time + minutes * 60_000) === typed);
  if (twice || localMinute(time) !== typed) throw new Mistake(t.mistakes.clockChange);
  return new Date(time).toISOString();
};
