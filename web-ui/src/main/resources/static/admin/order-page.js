import { addressBlock } from '../lib/address.js';
import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { formatCount, sentences } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { partsOfTotal } from '../lib/sums.js';
import { common } from '../lib/text/index.js';
import { backLink, badge, callout, factList } from '../lib/widgets.js';
import { blockOf } from './blocking.js';
import { read } from './operator.js';
import { orderButtons } from './order-actions.js';
import { linkTo, pageHead, productLink, table, who } from './parts.js';
import { reasonFor } from './refused-payments-page.js';
import { may } from './roles.js';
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
  [
    t.units,
    (line) => formatCount(line.quantity) + (line.returned ? ` (${t.partRefund.returned(line.returned)})` : ''),
    'number',
  ],
  [common.total, (line) => formatMoney(line.price * line.quantity), 'number'],
];

/** @type {Column<NonNullable<Order['refunds']>[number]>[]} */
const REFUND_COLUMNS = [
  [common.refunded, ({ amount }) => html`<b>${formatMoney(amount)}</b>`],
  [t.reason, ({ reason }) => reason],
  [t.by, ({ actor }) => who(actor)],
  [t.when, ({ at }) => formatExactTime(at), 'number'],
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
    Remote.load(async () => may('buyers') && !!(await blockOf(order.value.buyerId))),
  ]);
  poll(signal, ORDER_POLL_MS, () => Promise.all([order.refresh(), events.refresh(), blocked.refresh()]));
  const buttons = orderButtons(order, events, blocked);

  function view() {
    const { status, buyerId, lines, total, createdAt, expiresAt, paidAt, closedAt, paymentReference } = order.value;
    const unpaid = status === 'PENDING_PAYMENT';
    const { fulfilledAt, fulfilmentReference, restocked, refusedPayments = [], metadata = {} } = order.value;
    const { delivery, refunded, refunds, stopped, terms, providerPayment, cancelReason, trackingUrl } = order.value;
    return html`${backLink(may('orders') ? '#/orders' : '#/shipments', t.orders)}
      ${pageHead(html`${t.order} ${badge(status)}`, html`<code>${order.value.id}</code>`, buttons())}
      ${refusedPayments.map(refusedPayment)}
      ${stopped && status === 'PAID' ? callout('bad', t.stops[stopped]) : nothing}
      ${providerPayment?.failure ? callout('bad', t.providerRefused(providerPayment.failure)) : nothing}
      <div class="panels">
        <div class="stack">
          <div class="card">
            ${factList([
              ...partsOfTotal(order.value),
              [common.total, html`<b>${formatMoney(total)}</b>`],
              [common.refunded, refunded && formatMoney(refunded)],
              [
                t.buyer,
                html`${linkTo(withQuery('#/orders', { buyerId }), buyerId)}
                ${blocked.value ? html`<a class="badge" href="#/blocked-buyers">${t.blocks.blocked}</a>` : nothing}`,
              ],
              [common.placedAt, formatExactTime(createdAt)],
              [t.holdEnds, unpaid && formatExactTime(expiresAt)],
              [common.paidAt, paidAt && formatExactTime(paidAt)],
              [t.paymentReference, paymentReference],
              [common.fulfilledAt, fulfilledAt && formatExactTime(fulfilledAt)],
              [
                t.fulfilmentReference,
                trackingUrl
                  ? html`<a href=${trackingUrl} target="_blank" rel="noreferrer">${fulfilmentReference}</a>`
                  : fulfilmentReference,
              ],
              [
                t.termsAccepted,
                terms && html`<a href=${terms.url} target="_blank">${formatExactTime(terms.acceptedAt)}</a>`,
              ],
              [t.atProvider, unpaid && providerPayment && t.providerStates[providerPayment.state]],
              [t.reason, cancelReason && t.captureFailed],
              [common.closedAt, closedAt && formatExactTime(closedAt)],
              [t.units, restocked !== undefined && (restocked ? t.wasRestocked : t.wasWrittenOff)],
            ])}
          </div>
          ${
            delivery
              ? html`<div class="card stack">
                  <h2>${common.address.title}</h2>
                  ${addressBlock(delivery)}
                </div>`
              : nothing
          }
        </div>
        <div class="stack">
          <div class="card">${table(lines, LINE_COLUMNS)}</div>
          ${refunds ? html`<div class="card">${table(refunds, REFUND_COLUMNS)}</div>` : nothing}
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
    may('orders') ? html`<a class="button" href="#/refused-payments">${t.owed.title}</a>` : nothing,
  );
}
