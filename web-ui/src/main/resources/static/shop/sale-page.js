import { reopenPage } from '../lib/app.js';
import { formatTime, secondsUntil, stateOf, twoDigits } from '../lib/clock.js';
import { html, nothing, repeat } from '../lib/html.js';
import { leaveToPoll, path } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { get } from '../lib/retry.js';
import { badge, emptyState, moreButton, picture } from '../lib/widgets.js';
import { byInterest, frontSale, isOver } from './front-page.js';
import { buyButtons, keepCurrent, SALE_POLL_MS, stockNote } from './offer.js';
import { inLine, placeIn, readPlace } from './places.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Product, Sale} from '../lib/types.js' */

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

  /** @type {[Remote<Sale>, PagedList<Product>]} */
  const [sale, products] = await Promise.all([
    Remote.load(() => get(path`/api/sales/${saleId}`)),
    new PagedList(get, '/api/products', { sale: saleId }).refresh(),
  ]);
  const feed = keepCurrent(sale, products, signal);
  const idle = () => isOver(sale.value) || !products.items.length;
  poll(
    signal,
    () => (idle() ? SALE_POLL_MS : OTHER_SALES_POLL_MS),
    () => followSales(idle()),
  );
  // The buyer may have joined on another device.
  if (sale.value.waitingRoom) readPlace(sale.value.id).catch(leaveToPoll);

  const view = () =>
    html`${hero(sale.value, inLine(placeIn(sale.value.id)))}
      <section aria-labelledby="products">
        <div class="section-head">
          <h2 id="products">${t.inThisSale}</h2>
          ${feed.live ? html`<span class="live">${t.liveStock}</span>` : nothing}
        </div>
        ${products.items.length ? nothing : emptyState(nothing, t.noProducts)}
        <div class="products">
          ${repeat(
            products.items,
            (product) => product.sku,
            (product) => card(feed.current(product), sale.value),
          )}
        </div>
        ${moreButton(products)}
      </section>
      ${otherSales(sales, sale.value)}`;
  return { title: sale.value.name, view, address: path`#/sales/${sale.value.id}` };
}

/**
 * @param {Sale} sale
 * @param {boolean} queued whether the buyer has a place in its waiting room
 */
function hero(sale, queued) {
  const state = stateOf(sale);
  return html`<section class="hero">
    <div>
      ${badge(state)}
      <h1>${sale.name}</h1>
      <p>${sale.waitingRoom && (state === 'UPCOMING' || state === 'OPEN') ? t.queue.pitch[state] : t.pitch[state]}</p>
      ${state === 'CLOSED' ? nothing : rules(sale)}
      ${queued ? html`<a class="button" href=${path`#/queue/${sale.id}`}>${t.queue.seePlace}</a>` : nothing}
    </div>
    ${countdown(sale)}
  </section>`;
}

/** @param {Sale} sale */
export const rules = (sale) =>
  html`<ul class="rules">
    ${sale.limitPerBuyer ? html`<li>${icon('people')}${t.limit(sale.limitPerBuyer)}</li>` : nothing}
    <li>${icon('clock')}${t.heldFor(sale.holdSeconds)}</li>
  </ul>`;

/** @param {Sale} sale */
export function countdown(sale) {
  const state = stateOf(sale);
  const [label, time] = state === 'UPCOMING' ? [t.opensIn, sale.opensAt] : [t.endsIn, sale.closesAt];
  if (!time || state === 'CLOSED') return nothing;
  const left = secondsUntil(time);
  const amounts = [Math.floor(left / 86_400), Math.floor(left / 3600) % 24, Math.floor(left / 60) % 60, left % 60];
  const cells = amounts.map((amount, unit) => html`<span><b>${twoDigits(amount)}</b>${t.timeUnits[unit]}</span>`);
  return html`<div class="countdown" role="timer">
    <p>${label}</p>
    <div>${amounts[0] ? cells : cells.slice(1)}</div>
  </div>`;
}

/**
 * @param {Product} product
 * @param {Sale} sale
 */
const card = (product, sale) =>
  html`<article class="product ${product.state === 'SOLD_OUT' ? 'gone' : ''}">
    <a href=${path`#/products/${product.sku}`}>
      ${picture(product.imageUrl)}
      <h3 id="name-${product.sku}">${product.name}</h3>
    </a>
    <div class="terms">
      <p class="price">${formatMoney(product.price)}</p>
      ${stockNote(product)}
    </div>
    ${buyButtons(product, sale, 1)}
  </article>`;

/**
 * @param {PagedList<Sale>} sales
 * @param {Sale} shown
 */
function otherSales(sales, shown) {
  const others = byInterest(sales.items).filter((sale) => sale.id !== shown.id && !isOver(sale));
  if (!others.length && !sales.next) return nothing;
  /** @param {Sale} sale */
  function when(sale) {
    if (stateOf(sale) === 'UPCOMING' && sale.opensAt) return t.opensAt(formatTime(sale.opensAt));
    return sale.closesAt ? t.endsAt(formatTime(sale.closesAt)) : t.whileStockLasts;
  }
  return html`<section aria-labelledby="others">
    <div class="section-head"><h2 id="others">${t.moreSales}</h2></div>
    <div class="sales">
      ${others.map(
        (sale) =>
          html`<a class="card" href=${path`#/sales/${sale.id}`}>
            ${badge(stateOf(sale))}
            <h3>${sale.name}</h3>
            <p class="muted">${when(sale)}</p>
          </a>`,
      )}
    </div>
    ${moreButton(sales)}
  </section>`;
}
