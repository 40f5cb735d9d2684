import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { formatMoney } from '../lib/money.js';
import { optionsOf } from '../lib/options.js';
import { emptyState, loading, moreButton } from '../lib/widgets.js';
import { listingLink, newListingLink } from './listing-pages.js';
import { table } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{available: number, held: number, sold: number, revenue: number}} Figures */
/** @typedef {Figures & {sku: string, options: Record<string, string>}} VariantReport */
/** @typedef {Figures & {id: string, name: string, imageUrl?: string, variants: VariantReport[]}} ListingReport */

/** @type {import('./parts.js').Column<ListingReport | VariantReport>[]} */
const COLUMNS = [
  [
    t.listing.one,
    (row) =>
      'id' in row
        ? listingLink(row)
        : html`<a class="variant" href=${path`#/products/${row.sku}`}>${optionsOf(row)}</a>`,
  ],
  [t.available, ({ available }) => formatCount(available), 'number'],
  [t.held, ({ held }) => formatCount(held), 'number'],
  [t.sold, ({ sold }) => formatCount(sold), 'number'],
  [t.revenue, ({ revenue }) => formatMoney(revenue), 'number'],
];

/**
 * What a sale has done with each listing, and under that with each of its variants.
 * @param {import('../lib/live.js').PagedList<ListingReport>} report
 * @param {string} sale
 */
export function listingReport(report, sale) {
  const rows = report.items.flatMap((listing) => [listing, ...listing.variants.filter(optionsOf)]);
  const whenNone = report.loaded ? emptyState(nothing, t.listing.none) : loading();
  return html`<section class="card stack" aria-labelledby="listings">
    <div class="card-head">
      <h2 id="listings">${t.listing.all}</h2>
      ${newListingLink(sale)}
    </div>
    <div class="report">${rows.length ? table(rows, COLUMNS) : whenNone} ${moreButton(report)}</div>
  </section>`;
}
