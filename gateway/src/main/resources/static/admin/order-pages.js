import { go, openPage } from '../lib/app.js';
import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { common } from '../lib/text/index.js';
import { ask, backLink, badge, factList } from '../lib/widgets.js';
import { Form } from './form.js';
import { identifier } from './inputs.js';
import { change, read, readList } from './operator.js';
import { orderLink, pagedTable, pageHead, table } from './parts.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Line, Order, OrderStatus} from '../lib/types.js' */
/** @import {Column} from './parts.js' */

const ORDER_POLL_MS = 3000;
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

/** @type {Column<Line>[]} */
const LINE_COLUMNS = [
  [
    t.product,
    ({ sku, name }) =>
      html`<a class="named" href=${path`#/products/${sku}`}
        ><span><b>${name}</b><code>${sku}</code></span></a
      >`,
  ],
  [t.price, (line) => formatMoney(line.price), 'number'],
  [t.units, (line) => formatCount(line.quantity), 'number'],
  [common.total, (line) => formatMoney(line.price * line.quantity), 'number'],
];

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
    html`${pageHead(t.orders, t.ordersIntro, exportButton())}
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

/** @type {Page} */
export async function orderPage({ id, signal }) {
  const url = path`/orders/${id}`;
  /** @type {Remote<Order>} */
  const order = await Remote.load(() => read(url));
  poll(signal, ORDER_POLL_MS, () => order.refresh());
  const acting = new Activity();

  async function cancel() {
    const body = html`<p>${common.cancelConsequence}</p>`;
    const answer = await ask({ title: common.cancelQuestion, body, yes: common.cancelOrder, no: common.keepOrder });
    if (answer) await acting.run(async () => order.set(await change('POST', `${url}/cancel`)));
  }

  async function refund() {
    const body = html`<p>${t.refundIntro}</p>
      <label class="choice"><input type="radio" name="restock" value="yes" required />${t.restock}</label>
      <label class="choice"><input type="radio" name="restock" value="no" required />${t.writeOff}</label>`;
    const title = t.refundQuestion(formatMoney(order.value.total));
    const answer = await ask({ title, body, yes: t.refund, no: common.keepOrder });
    const json = { restock: answer?.get('restock') === 'yes' };
    if (answer) await acting.run(async () => order.set(await change('POST', `${url}/refund`, { json })));
  }

  /**
   * @param {string} label
   * @param {() => void} action
   */
  const button = (label, action) =>
    html`<button class="button" ?disabled=${acting.busy} @click=${action}>${label}</button>`;

  function view() {
    const { status, buyerId, lines, total, createdAt, expiresAt, paidAt, closedAt, paymentReference } = order.value;
    const unpaid = status === 'PENDING_PAYMENT';
    const action = unpaid ? button(common.cancelOrder, cancel) : status === 'PAID' ? button(t.refund, refund) : nothing;
    return html`${backLink('#/orders', t.orders)}
      ${pageHead(html`${t.order} ${badge(status)}`, html`<code>${order.value.id}</code>`, action)}
      <div class="panels uneven">
        <div class="card">
          ${factList([
            [common.total, html`<b>${formatMoney(total)}</b>`],
            [t.buyer, html`<a href=${withQuery('#/orders', { buyerId })}>${buyerId}</a>`],
            [common.placedAt, formatExactTime(createdAt)],
            [t.holdEnds, unpaid && formatExactTime(expiresAt)],
            [common.paidAt, paidAt && formatExactTime(paidAt)],
            [t.paymentReference, paymentReference],
            [common.closedAt, closedAt && formatExactTime(closedAt)],
          ])}
        </div>
        <div class="card">${table(lines, LINE_COLUMNS)}</div>
      </div>`;
  }
  return { title: t.order, view };
}
