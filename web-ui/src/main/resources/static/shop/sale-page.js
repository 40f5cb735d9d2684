import { reopenPage } from '../lib/app.js';
import { formatTime } from '../lib/clock.js';
import { html, nothing, repeat } from '../lib/html.js';
import { leaveToPoll, path } from '../lib/http.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { get } from '../lib/retry.js';
import { badge, emptyState, moreButton, picture } from '../lib/widgets.js';
import { listingCard, productCard } from './cards.js';
import { byInterest, frontSale, isOver } from './front-page.js';
import { hasPresale, howDrawn, openingOf, stateFor } from './membership.js';
import { keepCurrent, SALE_POLL_MS } from './offer.js';
import { inLine, placeIn, readPlace } from './places.js';
import { presalePanel } from './presale-panel.js';
import { countdown, rules } from './sale-terms.js';
import { description } from './showcase.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Listing, Product, Sale} from '../lib/types.js' */

const OTHER_SALES_POLL_MS = 15_000;

/**
 * One sale with its products, and the others below it. The front page shows the sale of most interest.
 * @type {Page}
 */
export async function salePage({ id, signal }) {
  /** @type {PagedList<Sale>} */
  const sales = await new PagedList(get, '/api/sales').refresh();
  const saleId = id || (await frontSale(sales));
  /** @param {boolean} mayMoveOn whether nobody could be shopping on the page as it is */
  async function followSales(mayMoveOn) {
    await sales.refresh();
    if (!id && mayMoveOn && (await frontSale(sales)) !== saleId && !signal.aborted) reopenPage();
  }
  if (!saleId) {
    poll(signal, SALE_POLL_MS, () => followSales(true));
    return { title: t.noSales, view: () => emptyState(html`<h1>${t.noSales}</h1>`, t.noSalesHint) };
  }

  /** @type {[Remote<Sale>, PagedList<Listing>, PagedList<Product>]} */
  const [sale, listings, products] = await Promise.all([
    Remote.load(() => get(path`/api/sales/${saleId}`)),
    new PagedList(get, '/api/listings', { sale: saleId }).refresh(),
    new PagedList(get, '/api/products', { sale: saleId, alone: 'true' }).refresh(),
  ]);
  const feed = keepCurrent(sale, { refresh: () => Promise.all([listings.refresh(), products.refresh()]) }, signal);
  const isEmpty = () => !listings.items.length && !products.items.length;
  const idle = () => isOver(sale.value) || isEmpty();
  poll(
    signal,
    () => (idle() ? SALE_POLL_MS : OTHER_SALES_POLL_MS),
    () => followSales(idle()),
  );
  // The buyer may have joined on another device.
  if (sale.value.waitingRoom) readPlace(sale.value.id).catch(leaveToPoll);

  const presale = presalePanel();
  const view = () =>
    html`${hero(sale.value, inLine(placeIn(sale.value.id)))} ${presale(sale.value)}
      <section aria-labelledby="products">
        <div class="section-head">
          <h2 id="products">${t.inThisSale}</h2>
          ${feed.live ? html`<span class="live">${t.liveStock}</span>` : nothing}
        </div>
        ${isEmpty() ? emptyState(nothing, t.noProducts) : nothing}
        <div class="products">
          ${repeat(
            listings.items,
            (listing) => listing.id,
            (listing) =>
              listingCard(
                { ...listing, variants: listing.variants.map((variant) => feed.current(variant)) },
                sale.value,
              ),
          )}
          ${repeat(
            listings.next ? [] : products.items,
            (product) => product.sku,
            (product) => productCard(feed.current(product), sale.value),
          )}
        </div>
        ${moreButton(listings.next ? listings : products)}
      </section>
      ${otherSales(sales, sale.value)}`;
  return { title: sale.value.name, view, address: path`#/sales/${sale.value.id}` };
}

/**
 * @param {Sale} sale
 * @param {boolean} queued whether the buyer has a place in its waiting room
 */
function hero(sale, queued) {
  const state = stateFor(sale);
  const pitch = pitchOf(sale);
  const words = html`<div>
      ${badge(state)}
      <h1>${sale.name}</h1>
      ${sale.description && pitch === t.pitch.OPEN ? nothing : html`<p>${pitch}</p>`} ${description(sale)}
      ${state === 'CLOSED' ? nothing : rules(sale)}
      ${queued ? html`<a class="button" href=${path`#/queue/${sale.id}`}>${t.queue.seePlace}</a>` : nothing}
    </div>
    ${countdown(sale)}`;
  return sale.heroUrl
    ? html`<section class="hero pictured">
        ${picture(sale.heroUrl, '(max-width: 46rem) 100vw, 36rem')}
        <div class="stack">${words}</div>
      </section>`
    : html`<section class="hero">${words}</section>`;
}

/** @param {Sale} sale */
function pitchOf(sale) {
  const state = stateFor(sale);
  if (!sale.waitingRoom || (state !== 'UPCOMING' && state !== 'OPEN')) return t.pitch[state];
  return state === 'UPCOMING' && hasPresale(sale) ? howDrawn(sale) : t.queue.pitch[state];
}

/**
 * @param {PagedList<Sale>} sales
 * @param {Sale} shown
 */
function otherSales(sales, shown) {
  const others = byInterest(sales.items).filter((sale) => sale.id !== shown.id && !isOver(sale));
  if (!others.length && !sales.next) return nothing;
  /** @param {Sale} sale */
  function when(sale) {
    const opening = openingOf(sale);
    if (stateFor(sale) === 'UPCOMING' && opening) return t.opensAt(formatTime(opening));
    return sale.closesAt ? t.endsAt(formatTime(sale.closesAt)) : t.whileStockLasts;
  }
  return html`<section aria-labelledby="others">
    <div class="section-head"><h2 id="others">${t.moreSales}</h2></div>
    <div class="sales">
      ${others.map(
        (sale) =>
          html`<a class="card" href=${path`#/sales/${sale.id}`}>
            ${badge(stateFor(sale))}
            <h3>${sale.name}</h3>
            <p class="muted">${when(sale)}</p>
          </a>`,
      )}
    </div>
    ${moreButton(sales)}
  </section>`;
}
