import { go } from '../lib/app.js';
import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { leaveToPoll, path, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { fullName } from '../lib/options.js';
import { common } from '../lib/text/index.js';
import { badge } from '../lib/widgets.js';
import { exportButton } from './download.js';
import { day, identifier, numberOrReference } from './inputs.js';
import { LIST_POLL_MS, read } from './operator.js';
import { orderLink, pagedTable, pageHead, saleChoices, tabs } from './parts.js';
import { openSearch } from './search.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Order, OrderStatus} from '../lib/types.js' */
/** @import {Column} from './parts.js' */
/** @import {Terms} from './search.js' */
/** @typedef {{count: number, total: number} | undefined} Totals */

/** Adding up a large shop's orders is left to rest this many times as long as it took. */
const REST_PER_WORK = 20;
const TO_SEND = 'TO_SEND';

/** @type {OrderStatus[]} */
const STATUSES = ['PENDING_PAYMENT', 'PAID', 'CANCELLED', 'EXPIRED', 'REFUNDED'];

/** @type {Column<Order>[]} */
const ORDER_COLUMNS = [
  [t.order, (order) => orderLink(order.id), 'nowrap'],
  [t.status, (order) => badge(order.status)],
  [
    t.buyer,
    (order) => html`<span class="clipped" title=${order.buyerId}>${order.delivery?.name ?? order.buyerId}</span>`,
  ],
  [
    t.items,
    ({ lines: [first, ...rest] }) => `${first.quantity} × ${fullName(first)}${rest.length ? ` +${rest.length}` : ''}`,
  ],
  [common.total, (order) => formatMoney(order.total), 'number'],
  [common.placedAt, (order) => formatExactTime(order.createdAt), 'number'],
];

export const orderTabs = () =>
  tabs({
    '#/orders': t.allOrders,
    '#/shipments': t.shipments.title,
    '#/tracking': t.tracking.title,
    '#/refused-payments': t.owed.title,
  });

/** @type {Page} */
export async function ordersPage(visit) {
  /** @type {Remote<Totals>} */
  let totals;
  let tookMs = 0;

  /** @param {Terms} terms */
  function listFor(terms) {
    const filters = filtersOf(terms);
    totals = new Remote(/** @type {Totals} */ (undefined), async () => {
      const askedAt = performance.now();
      return read(withQuery('/order-totals', filters)).finally(() => (tookMs = performance.now() - askedAt));
    });
    totals.refresh().catch(leaveToPoll);
    return /** @type {PagedList<Order>} */ (new PagedList(read, '/orders', filters));
  }

  const [search, sales] = await Promise.all([
    openSearch(visit, {
      address: '#/orders',
      parsers: {
        search: numberOrReference,
        status: String,
        sale: String,
        sku: identifier,
        buyerId: String,
        from: day,
        to: day,
      },
      listFor,
      onFound: (terms, [order, another]) => terms.search && order && !another && go(path`#/orders/${order.id}`),
    }),
    saleChoices(t.anySale, visit.query.get('sale')),
  ]);
  poll(
    visit.signal,
    () => Math.max(LIST_POLL_MS, REST_PER_WORK * tookMs),
    () => totals.refresh(),
  );

  /** @type {[string, string][]} */
  const statuses = [
    ['', t.anyStatus],
    [TO_SEND, t.toSend],
  ];
  for (const status of STATUSES) statuses.push([status, common.states[status]]);
  const shown = () => search.apply() && filtersOf(search.terms());
  const view = () =>
    html`${pageHead(t.orders, t.ordersIntro, exportButton('orders', shown))} ${orderTabs()}
      ${search.view([
        ['search', t.numberOrReference],
        ['status', t.status, { choices: statuses }],
        ['sale', t.sale, { choices: sales }],
        ['sku', t.sku],
        ['buyerId', t.buyer],
        ['from', t.placedFrom, { type: 'date' }],
        ['to', t.placedTo, { type: 'date' }],
      ])}
      <div class="card stack">
        <p class="totals">
          ${totals.value ? t.orderTotals(totals.value.count, formatCount(totals.value.count), formatMoney(totals.value.total)) : t.addingUp}
        </p>
        <div>${pagedTable(search.list(), ORDER_COLUMNS, t.noOrders)}</div>
      </div>`;
  return { title: t.orders, view };
}

/**
 * The API's filters for the form's. Days are this device's, and both are included.
 * @param {Terms} terms
 */
function filtersOf({ status, from, to, ...same }) {
  /** @type {(day: string | null, later: number) => string | null} */
  const startOf = (day, later) => {
    const midnight = new Date(`${day}T00:00`);
    midnight.setDate(midnight.getDate() + later);
    return day && midnight.toJSON();
  };
  const state = status === TO_SEND ? { status: 'PAID', fulfilled: 'false' } : { status, fulfilled: null };
  return { ...same, ...state, placedFrom: startOf(from, 0), placedBefore: startOf(to, 1) };
}
