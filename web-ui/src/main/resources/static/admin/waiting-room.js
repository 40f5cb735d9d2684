import { html } from '../lib/html.js';
import { formatCount } from '../lib/language.js';
import { pagedTable, productLink } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{sku: string, name: string, waiting: number, admitted: number, missed: number, ordered: number}} Counts */

/** @type {import('./parts.js').Column<Counts>[]} */
const COLUMNS = [
  [t.product, (counts) => productLink(counts)],
  [t.room.waiting, (counts) => formatCount(counts.waiting), 'number'],
  [t.room.admitted, (counts) => formatCount(counts.admitted), 'number'],
  [t.room.missed, (counts) => formatCount(counts.missed), 'number'],
  [t.room.ordered, (counts) => formatCount(counts.ordered), 'number'],
];

/** @param {import('../lib/live.js').PagedList<Counts>} counts */
export const waitingRoomPanel = (counts) =>
  html`<section class="card stack" aria-labelledby="room">
    <h2 id="room">${t.room.title}</h2>
    <div>${pagedTable(counts, COLUMNS, t.room.empty)}</div>
  </section>`;
