import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { formatCount, sentences } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { common } from '../lib/text/index.js';
import { backLink, badge, callout, factList } from '../lib/widgets.js';
import { blockOf } from './blocking.js';
import { read } from './operator.js';
import { orderButtons } from './order-actions.js';
import { pageHead, productLink, table, who } from './parts.js';
import { reasonFor } from './refused-payments-page.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Line, Order, RefusedPayment} from '../lib/types.js' */
/** @import {Column} from './parts.js' */
/** @typedef {{type: keyof typeof t.orderEvents, at: string, actor: string}} OrderEvent */

const ORDER_POLL_MS = 3000;

/** @type {Column<Line>[]} */
const LINE_COLUMNS = [
  [t.product, (line) => productLink(line)],
  [t.price, (line) => formatMoney(line.price), 'number'],
  [t.units, (line) => formatCount(line.quantity), 'number'],
  [common.total, (line) => formatMoney(line.price * line.quantity), 'number'],
];

/** @type {Column<OrderEvent>[]} */
const EVENT_COLUMNS = [
  [t.history, ({ type }) => html`<b>${t.orderEvents[type] ?? type}</b>`],
  [t.by, ({ actor }) => who(actor)],
  [t.when, ({ at }) => formatExactTime(at), 'number'],
];

/**
 * A large order's events fill more than one page. The feed has no last page, only an empty one.
 * @param {string} orderId
 * @param {string} [cursor]
 * @returns {Promise<OrderEvent[]>}
 */
async function historyOf(orderId, cursor) {
  const { items, next } = await read(withQuery('/order-events', { orderId, cursor }));
  return items.length ? [...items, ...(await historyOf(orderId, next))] : [];
}

/** @type {Page} */
export async function orderPage({ id, signal }) {
  const url = path`/orders/${id}`;
  /** @type {Remote<Order>} */
  const order = await Remote.load(() => read(url));
  const [events, blocked] = await Promise.all([
    Remote.load(() => historyOf(id)),
    Remote.load(async () => !!(await blockOf(order.value.buyerId))),
  ]);
  poll(signal, ORDER_POLL_MS, () => Promise.all([order.refresh(), events.refresh(), blocked.refresh()]));
  const buttons = orderButtons(order, events, blocked);

  function view() {
    const { status, buyerId, lines, total, createdAt, expiresAt, paidAt, closedAt, paymentReference } = order.value;
    const unpaid = status === 'PENDING_PAYMENT';
    const { fulfilledAt, fulfilmentReference, restocked, refusedPayments = [], metadata = {} } = order.value;
    return html`${backLink('#/orders', t.orders)}
      ${pageHead(html`${t.order} ${badge(status)}`, html`<code>${order.value.id}</code>`, buttons())}
      ${refusedPayments.map(refusedPayment)}
      <div class="panels">
        <div class="card">
          ${factList([
            [common.total, html`<b>${formatMoney(total)}</b>`],
            [
              t.buyer,
              html`<a href=${withQuery('#/orders', { buyerId })}>${buyerId}</a>
                ${blocked.value ? html`<a class="badge" href="#/blocked-buyers">${t.blocks.blocked}</a>` : nothing}`,
            ],
            [common.placedAt, formatExactTime(createdAt)],
            [t.holdEnds, unpaid && formatExactTime(expiresAt)],
            [common.paidAt, paidAt && formatExactTime(paidAt)],
            [t.paymentReference, paymentReference],
            [common.fulfilledAt, fulfilledAt && formatExactTime(fulfilledAt)],
            [t.fulfilmentReference, fulfilmentReference],
            [common.closedAt, closedAt && formatExactTime(closedAt)],
            [t.units, restocked !== undefined && (restocked ? t.wasRestocked : t.wasWrittenOff)],
          ])}
        </div>
        <div class="stack">
          <div class="card">${table(lines, LINE_COLUMNS)}</div>
          <div class="card">${table(events.value, EVENT_COLUMNS)}</div>
          ${
            Object.keys(metadata).length
              ? html`<div class="card stack">
                  <h2>${t.metadata}</h2>
                  ${factList(Object.entries(metadata))}
                </div>`
              : nothing
          }
        </div>
      </div>`;
  }
  return { title: t.order, view };
}

/** @param {RefusedPayment} payment */
function refusedPayment({ amount, reference, code, returnedAt }) {
  const refused = t.owed.refused(formatMoney(amount), reference, reasonFor(code));
  if (returnedAt) return callout('', sentences(refused, t.owed.returnedAt(formatExactTime(returnedAt))));
  return callout(
    'bad',
    sentences(refused, t.owed.stillOwed),
    html`<a class="button" href="#/refused-payments">${t.owed.title}</a>`,
  );
}
