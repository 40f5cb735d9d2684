import { locale } from './language.js';

/** @import {Sale, SaleState} from './types.js' */

let serverTimeAtPageLoad = 0;

/**
 * @param {string} serverNow
 * @param {number} askedAt performance.now() when the request for it left
 */
export function setClock(serverNow, askedAt) {
  serverTimeAtPageLoad = Date.parse(serverNow) - (askedAt + performance.now()) / 2;
}

/** The server's time, in milliseconds. The device's clock plays no part. */
export const now = () => serverTimeAtPageLoad + performance.now();

/** @param {string} time */
export const secondsUntil = (time) => Math.max(0, Math.ceil((Date.parse(time) - now()) / 1000));

/**
 * A sale's state at this instant, so that it opens on the second and not at the next poll.
 * @param {Sale} sale
 * @param {string} [opensAt] its opening for this visitor
 * @returns {SaleState}
 */
export function stateOf(sale, opensAt = sale.opensAt) {
  if (sale.closesAt && secondsUntil(sale.closesAt) === 0) return 'CLOSED';
  if (sale.state === 'UPCOMING' && opensAt && secondsUntil(opensAt) === 0) {
    return sale.paused ? 'PAUSED' : 'OPEN';
  }
  return sale.state;
}

/** @param {number} value */
export const twoDigits = (value) => String(value).padStart(2, '0');

/** @param {number} seconds */
export function stopwatch(seconds) {
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:` : ''}${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
}

const dateAndTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
const toTheSecond = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'medium' });

/** @param {string} time */
export const formatTime = (time) => dateAndTime.format(new Date(time));

/** @param {string} time */
export const formatExactTime = (time) => toTheSecond.format(new Date(time));

/** @param {number} seconds in the largest unit that divides it: "15 minutes" */
export function formatDuration(seconds) {
  const [unit, size] = Object.entries({ hour: 3600, minute: 60 }).find(([, size]) => seconds % size === 0) ?? [
    'second',
    1,
  ];
  return new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }).format(seconds / size);
}
