import { go, openPage } from '../lib/app.js';
import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { common } from '../lib/text/index.js';
import { badge } from '../lib/widgets.js';
import { Form } from './form.js';
import { identifier } from './inputs.js';
import { read, readList } from './operator.js';
import { orderLink, pagedTable, pageHead, tabs } from './parts.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Order, OrderStatus} from '../lib/types.js' */
/** @import {Column} from './parts.js' */

const EXPORT_TIMEOUT_MS = 10 * 60_000;

/** @type {OrderStatus[]} */
const STATUSES = ['PENDING_PAYMENT', 'PAID', 'CANCELLED', 'EXPIRED', 'REFUNDED'];

/** @type {Column<Order>[]} */
const ORDER_COLUMNS = [
  [t.order, (order) => orderLink(order.id), 'nowrap'],
  [t.status, (order) => badge(order.status)],
  [t.buyer, (order) => html`<span class="clipped" title=${order.buyerId}>${order.buyerId}</span>`],
  [
    t.items,
    ({ lines: [first, ...rest] }) => `${first.quantity} × ${first.name}${rest.length ? ` +${rest.length}` : ''}`,
  ],
  [common.total, (order) => formatMoney(order.total), 'number'],
  [common.placedAt, (order) => formatExactTime(order.createdAt), 'number'],
];

export const orderTabs = () => tabs({ '#/orders': t.allOrders, '#/refused-payments': t.owed.title });

/** @type {Page} */
export async function ordersPage({ query }) {
  const filters = { status: query.get('status'), sku: query.get('sku'), buyerId: query.get('buyerId') };
  const orders = await readList('/orders', filters);
  const exporting = new Activity();

  const search = new Form(async (fields) => {
    const id = fields.optional('id', identifier);
    if (id) return go(path`#/orders/${(await read(path`/orders/${id}`)).id}`);
    const wanted = withQuery('#/orders', {
      status: fields.optional('status', String),
      sku: fields.optional('sku', identifier),
      buyerId: fields.optional('buyerId', String),
    });
    return wanted === location.hash ? openPage() : go(wanted);
  });

  /** @type {[string, string][]} */
  const choices = [['', t.anyStatus]];
  for (const status of STATUSES) choices.push([status, common.states[status]]);
  const exportButton = () =>
    html`<button class="button" ?disabled=${exporting.busy} @click=${() => exporting.run(() => download(filters))}>
      ${icon('download')}${exporting.busy ? t.exporting : t.exportCsv}
    </button>`;
  const view = () =>
    html`${pageHead(t.orders, t.ordersIntro, exportButton())} ${orderTabs()}
      <form class="filters" role="search" novalidate @submit=${search.submit}>
        ${search.field('status', t.status, { choices, value: filters.status ?? '' })}
        ${search.field('sku', t.sku, { value: filters.sku })}
        ${search.field('buyerId', t.buyer, { value: filters.buyerId })} ${search.field('id', common.orderNumber)}
        ${search.buttons(t.search)}
      </form>
      <div class="card">${pagedTable(orders, ORDER_COLUMNS, t.noOrders)}</div>`;
  return { title: t.orders, view };
}

/**
 * A link cannot carry the token, so the file is fetched and then saved. One that breaks off is not saved at all.
 * @param {Record<string, string | null>} filters
 */
async function download(filters) {
  const file = await read(withQuery('/orders', filters), {
    headers: { Accept: 'text/csv' },
    timeoutMs: EXPORT_TIMEOUT_MS,
    read: (response) => response.blob(),
  });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: 'orders.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
