// Fields of sales and products, by the names and in the forms that the console's own forms give them.
import { formatDuration, formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { formatChange, formatCount } from '../lib/language.js';
import { formatMoney } from '../lib/money.js';
import { optionsOf } from '../lib/options.js';
import { t } from './text/index.js';

/** @typedef {{column: string, from?: unknown, to?: unknown}} FieldChange `from` is absent for a new value, and null for none */

/** @type {Record<string, [label: string, format?: (value: any) => string]>} */
const FIELDS = {
  sku: [t.sku],
  name: [t.name],
  price: [t.price, formatMoney],
  total: [t.totalUnits, formatCount],
  sale: [t.sale],
  imageUrl: [t.picture],
  listing: [t.listing.one],
  options: [t.grid.options, formatOptions],
  pictures: [t.pictures.title, (urls) => (Array.isArray(urls) ? formatCount(urls.length) : urls)],
  description: [t.description],
  heroUrl: [t.hero],
  visibility: [
    t.visibility.title,
    (/** @type {keyof typeof t.visibility.badges} */ value) => t.visibility.badges[value],
  ],
  logoUrl: [t.brand.logo],
  accentColor: [t.brand.accent],
  languages: [t.brand.languages],
  links: [t.brand.links, (options) => optionsOf({ options })],
  opensAt: [t.opens, formatExactTime],
  presaleOpensAt: [t.codes.presaleOpens, formatExactTime],
  challenge: [t.challenge.title, (on) => (on ? t.yes : t.no)],
  codes: [t.codes.count, formatCount],
  uses: [t.codes.uses, formatCount],
  chosen: [t.entrants.section, formatCount],
  role: [t.staff.role, (/** @type {keyof typeof t.staff.roles} */ role) => t.staff.roles[role].name],
  closesAt: [t.closes, formatExactTime],
  limitPerBuyer: [t.limit, formatCount],
  maxUnpaidOrders: [t.maxUnpaid, formatCount],
  holdSeconds: [t.hold, formatDuration],
  waitingRoom: [t.room.title, ({ turnSeconds }) => t.room.turnLength(formatDuration(turnSeconds))],
  paused: [t.changes.paused, (paused) => (paused ? t.yes : t.no)],
  ships: [t.ships.title, (ships) => (ships ? t.yes : t.no)],
  regions: [t.zones.regions, (regions) => regions.join(', ')],
  fee: [t.zones.fee, formatMoney],
  taxPercent: [t.zones.taxPercent],
  taxIncluded: [t.zones.taxIncluded, (included) => (included ? t.yes : t.no)],
  count: [t.mail.title],
  delta: [t.units, formatChange],
  reason: [t.reason],
  reference: [t.paymentReference],
  amount: [t.owed.amount, formatMoney],
  scopes: [t.keys.scopes],
  buyers: [t.dryRun.buyers, formatCount],
  created: [t.import.created, formatCount],
  updated: [t.import.updated, formatCount],
  unchanged: [t.import.unchanged, formatCount],
};

/** @param {any} options a listing's, a product's, or already in words */
function formatOptions(options) {
  if (typeof options === 'string') return options;
  const each = Array.isArray(options)
    ? options.map(({ name, values }) => [name, values.join(' / ')])
    : Object.entries(options);
  return optionsOf({ options: Object.fromEntries(each) }) || t.changes.nothing;
}

/** @param {string} field */
export const labelOf = (field) => FIELDS[field]?.[0] ?? field;

/** @param {FieldChange[]} changes */
export const differences = (changes) =>
  html`<ul class="differences">
    ${changes.map(difference)}
  </ul>`;

/** @param {FieldChange} change */
function difference({ column, from, to }) {
  /** @param {unknown} value */
  const shown = (value) =>
    value === null || value === undefined ? t.changes.nothing : (FIELDS[column]?.[1] ?? String)(value);
  const before = from === undefined ? nothing : html`<del>${shown(from)}</del> → `;
  return html`<li><span class="muted">${labelOf(column)}</span> ${before}${shown(to)}</li>`;
}
