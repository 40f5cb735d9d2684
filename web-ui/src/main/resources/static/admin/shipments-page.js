// What is paid and not yet sent: a pick list and packing slips to print, and a file for a label service.
import { addressLines } from '../lib/countries.js';
import { go } from '../lib/app.js';
import { formatTime } from '../lib/clock.js';
import { Form } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { withQuery } from '../lib/http.js';
import { formatCount, locale } from '../lib/language.js';
import { fullName } from '../lib/options.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { emptyState } from '../lib/widgets.js';
import { exportButton } from './download.js';
import { read } from './operator.js';
import { orderTabs } from './orders-page.js';
import { orderLink, pageHead, saleChoices, table } from './parts.js';
import { t } from './text/index.js';

/** @import {Line, Order} from '../lib/types.js' */
/** @import {Column} from './parts.js' */

const ORDERS_AT_ONCE = 500;
const MOST_PAGES = 20;

/** @type {Column<Line>[]} */
const PICK_COLUMNS = [
  [t.product, (line) => html`<b>${fullName(line)}</b>`],
  [t.sku, ({ sku }) => html`<code>${sku}</code>`],
  [t.units, ({ quantity }) => formatCount(quantity), 'number'],
];

/** @type {Column<Order>[]} */
const ORDER_COLUMNS = [
  [t.order, ({ id }) => orderLink(id), 'nowrap'],
  [common.address.title, ({ delivery }) => delivery && addressLines(delivery).join(', ')],
  [t.items, (order) => parcelOf(order).map((line) => html`<p>${line.quantity} × ${fullName(line)}</p>`)],
];

/**
 * @param {Order} order
 * @returns {Line[]}
 */
const parcelOf = ({ lines, toShip }) =>
  toShip.map(({ sku, quantity }) => ({ .../** @type {Line} */ (lines.find((line) => line.sku === sku)), quantity }));

/**
 * The lists do not follow changes, so that what was printed stays what is shown.
 * @type {import('../lib/app.js').Page}
 */
export async function shipmentsPage({ query }) {
  const sale = query.get('sale');
  const [{ orders, next }, sales] = await Promise.all([
    readBatch(sale, query.get('cursor')),
    saleChoices(t.anySale, sale),
  ]);
  const picks = pickList(orders);
  let printing = '';
  const form = new Form((fields) => go(withQuery('#/shipments', { sale: fields.optional('sale', String) })));

  /** @param {string} what */
  const printButton = (what, /** @type {string} */ label) => {
    const click = () => {
      printing = what;
      redraw();
      queueMicrotask(print);
    };
    return html`<button class="button" aria-disabled=${!orders.length} @click=${click}>${label}</button>`;
  };

  const lists = html`<div class="card stack">
      <h2>${t.shipments.pickList}</h2>
      ${table(picks, PICK_COLUMNS)}
    </div>
    <div class="card stack">
      <h2>${t.shipments.parcels(formatCount(orders.length))}</h2>
      ${table(orders, ORDER_COLUMNS)}
    </div>`;
  const papers = {
    picks: html`<h2>${shop.name}: ${t.shipments.pickList}</h2>
      <p>${t.shipments.parcels(formatCount(orders.length))}</p>
      ${table(picks, PICK_COLUMNS)}`,
    slips: orders.map(packingSlip),
  };
  const view = () =>
    html`${pageHead(t.orders, t.shipments.intro, [printButton('picks', t.shipments.printPicks), printButton('slips', t.shipments.printSlips), exportButton('shipments', () => ({ sale }))])}
      ${orderTabs()}
      <form
        class="filters"
        @submit=${form.submit}
        @change=${(/** @type {{currentTarget: HTMLFormElement}} */ event) => event.currentTarget.requestSubmit()}
      >
        ${form.field('sale', t.sale, { choices: sales, value: sale ?? '' })}
      </form>
      ${orders.length ? lists : html`<div class="card">${emptyState(nothing, t.shipments.none)}</div>`}
      ${next ? html`<p class="more"><a class="button" href=${withQuery('#/shipments', { sale, cursor: next })}>${t.shipments.older}</a></p>` : nothing}
      <div class="paper">${printing === 'slips' ? papers.slips : papers.picks}</div>`;
  return { title: t.shipments.title, view };
}

/**
 * @param {string | null} sale
 * @param {string | null} cursor
 */
async function readBatch(sale, cursor) {
  /** @type {Order[]} */
  const orders = [];
  let next = cursor;
  for (let page = 0; page === 0 || (next && orders.length < ORDERS_AT_ONCE && page < MOST_PAGES); page++) {
    const slice = await read(withQuery('/shipments', { sale, cursor: next, limit: ORDERS_AT_ONCE - orders.length }));
    orders.push(...slice.items);
    next = slice.next;
  }
  return { orders, next };
}

/** @param {Order[]} orders */
function pickList(orders) {
  /** @type {Map<string, Line>} */
  const bySku = new Map();
  for (const line of orders.flatMap(parcelOf)) {
    bySku.set(line.sku, { ...line, quantity: line.quantity + (bySku.get(line.sku)?.quantity ?? 0) });
  }
  return [...bySku.values()].sort((a, b) => a.sku.localeCompare(b.sku, locale, { numeric: true }));
}

/** @param {Order} order it has no prices, since it may be a gift */
const packingSlip = (order) =>
  html`<section class="slip">
    <h2>${shop.name}</h2>
    <p>${t.order} <code>${order.id.slice(0, 8)}</code> · ${formatTime(order.createdAt)}</p>
    <address>
      ${order.delivery ? addressLines(order.delivery).map((line) => html`${line}<br />`) : order.buyerId}
    </address>
    ${table(parcelOf(order), PICK_COLUMNS)}
    ${shop.links.returns ? html`<p>${common.links.returns}: ${new URL(shop.links.returns, location.href).href}</p>` : nothing}
  </section>`;
