import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatCount } from '../lib/language.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { backLink, emptyState, picture } from '../lib/widgets.js';
import { deleteButton } from './deletion.js';
import { text } from './inputs.js';
import { LIST_POLL_MS, read } from './operator.js';
import {
  catalogTabs,
  figure,
  pagedTable,
  pageHead,
  previewLink,
  productColumns,
  saleChoices,
  saleLink,
  stockFigures,
  table,
} from './parts.js';
import { openSearch } from './search.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Stock, StockedProduct} from '../lib/types.js' */
/** @typedef {import('../lib/types.js').Listing<StockedProduct>} Listing */

/** @param {{id: string, name: string, imageUrl?: string}} listing */
export const listingLink = ({ id, name, imageUrl }) =>
  html`<a class="named" href=${path`#/listings/${id}`}
    >${picture(imageUrl)}<span><b>${name}</b><code>${id}</code></span></a
  >`;

/** @param {string | null} sale */
export const newListingLink = (sale, look = '') =>
  html`<a class="button ${look}" href=${withQuery('#/new-listing', { sale })}>${icon('plus')}${t.listing.new}</a>`;

/** @param {Listing} listing */
const salesOf = ({ variants }) =>
  [...new Set(variants.map(({ sale }) => sale))].map((sale, i) => html`${i ? ' · ' : nothing}${saleLink(sale)}`);

/**
 * @param {Listing} listing
 * @returns {Stock}
 */
function stockOf({ variants }) {
  const sum = (/** @type {keyof Stock} */ figure) => variants.reduce((units, variant) => units + variant[figure], 0);
  return { total: sum('total'), available: sum('available'), held: sum('held'), sold: sum('sold') };
}

/** @type {import('./parts.js').Column<Listing>[]} */
const COLUMNS = [
  [t.listing.one, (listing) => listingLink({ ...listing, imageUrl: listing.pictures[0] })],
  [t.sale, salesOf],
  [t.grid.variants, ({ variants }) => formatCount(variants.length), 'number'],
  [t.available, (listing) => formatCount(stockOf(listing).available), 'number'],
  [t.sold, (listing) => formatCount(stockOf(listing).sold), 'number'],
];

/** @type {Page} */
export async function listingsPage(visit) {
  const [search, choices] = await Promise.all([
    openSearch(visit, {
      address: '#/listings',
      parsers: { search: text, sale: String },
      listFor: (terms) => /** @type {PagedList<Listing>} */ (new PagedList(read, '/listings', terms)),
    }),
    saleChoices(t.anySale, visit.query.get('sale')),
  ]);
  const view = () =>
    html`${pageHead(t.listing.all, t.listing.intro, newListingLink(search.terms().sale, 'primary'))} ${catalogTabs()}
      ${search.view([
        ['search', t.nameOrSku],
        ['sale', t.sale, { choices }],
      ])}
      <div class="card">
        ${pagedTable(search.list(), COLUMNS, search.terms().search ? t.noProductsFound : t.listing.none)}
      </div>`;
  return { title: t.listing.all, view };
}

/** @type {Page} */
export async function listingPage({ id, signal }) {
  const url = path`/listings/${id}`;
  /** @type {Remote<Listing>} */
  const listing = await Remote.load(() => read(url));
  poll(signal, LIST_POLL_MS, () => listing.refresh());

  function view() {
    const { name, variants, pictures } = listing.value;
    const stock = stockOf(listing.value);
    const actions = html`${variants.some(({ sale }) => sale) ? html`<a class="button" href=${url} target="_blank">${t.viewInShop}</a>` : nothing}
      ${previewLink(url)} ${deleteButton('listing', { name, url: `${url}?withProducts=true`, then: '#/listings' })}
      <a class="button primary" href="#${url}/edit">${t.edit}</a>`;
    const rows = variants.map((variant) => ({ imageUrl: pictures[0], ...variant }));
    return html`${backLink('#/listings', t.listing.all)}
      ${pageHead(name, html`<code>${listing.value.id}</code> · ${salesOf(listing.value)}`, actions)}
      <dl class="figures">${stockFigures(stock)} ${figure(t.totalUnits, formatCount(stock.total))}</dl>
      <div class="card">${rows.length ? table(rows, productColumns) : emptyState(nothing, t.noProducts)}</div>`;
  }
  return { title: listing.value.name, view };
}
