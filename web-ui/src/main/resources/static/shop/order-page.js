import { formatTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { partsOfTotal } from '../lib/sums.js';
import { common } from '../lib/text/index.js';
import { backLink, badge, callout, factList } from '../lib/widgets.js';
import { deliveryCard } from './delivery.js';
import { lineItem, pictureOf } from './lines.js';
import { isUnpaid, knownOrder, learnOrder } from './my-orders.js';
import { Paying } from './paying.js';
import { changeMine, getMine, otherTabs } from './session.js';
import { outcomeCard, timer } from './status.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Look} from './status.js' */
/** @import {Line, Order, OrderStatus, RefusedPayment} from '../lib/types.js' */

const ORDER_POLL_MS = 2000;

/** An order that has been paid, or has closed, can still be refunded or be sent money. */
export const SETTLED_POLL_MS = 10_000;

/** @type {Record<OrderStatus, Look>} */
const LOOKS = {
  PENDING_PAYMENT: ['clock', 'wait'],
  PAID: ['check', 'good'],
  CANCELLED: ['close'],
  EXPIRED: ['clock'],
  REFUNDED: ['receipt'],
};

/** @type {Page} */
export async function orderPage({ id, query, signal, again }) {
  const url = path`/api/orders/${id}`;
  /** @type {Remote<Order>} */
  const order = await Remote.load(() => getMine(url), again ? undefined : knownOrder(id), learnOrder);
  const refresh = () => order.refresh();
  poll(signal, () => (isUnpaid(order.value) ? ORDER_POLL_MS : SETTLED_POLL_MS), refresh);

  /** @type {import('./paying.js').Change} */
  async function change(method, action, json) {
    try {
      // Only a read has the refused payments.
      order.set({ ...order.value, ...(await changeMine(method, `${url}/${action}`, { json })) });
      otherTabs.postMessage('orders');
    } catch (error) {
      await refresh().catch(leaveToPoll);
      throw error;
    }
  }

  const paying = new Paying(order, change, query.has('paid'));
  const delivery = await deliveryCard(order, change);

  function outcome() {
    const { status, fulfilledAt, delivery: address, ships } = order.value;
    if (paying.isBeingConfirmed)
      return outcomeCard(LOOKS[status], t.confirming.title, t.confirming.hint, html`<span class="spinner"></span>`);
    if (status === 'PAID' && ships && fulfilledAt)
      return outcomeCard(['truck', 'good'], t.delivery.sent, t.delivery.sentHint, nothing);
    const step = isUnpaid(order.value) && ships && !address ? t.delivery.next : nextStep(order.value);
    return outcomeCard(
      LOOKS[status],
      t.orderHeadline[status],
      step,
      isUnpaid(order.value) ? holdTimer(order.value) : nothing,
    );
  }

  function view() {
    const {
      status,
      lines,
      total,
      refunded,
      createdAt,
      paidAt,
      fulfilledAt,
      closedAt,
      refusedPayments = [],
    } = order.value;
    const { ships, fulfilmentReference, trackingUrl } = order.value;
    const unpriced = isUnpaid(order.value) && ships && !order.value.delivery;
    const parts = partsOfTotal(order.value);
    const tracking = trackingUrl
      ? html`<a href=${trackingUrl} target="_blank" rel="noreferrer">${fulfilmentReference}</a>`
      : fulfilmentReference;
    return html`${backLink('#/orders', t.myOrders)} ${outcome()} ${refusedPayments.map(refusedPayment)}
      <div class="columns">
        <div class="stack">
          ${delivery.view()}
          <div class="card">
            <ul class="lines">
              ${lines.map(orderLine)}
            </ul>
            ${factList([
              [common.orderNumber, html`<code>${order.value.id}</code>`],
              [common.placedAt, formatTime(createdAt)],
              [common.paidAt, paidAt && formatTime(paidAt)],
              [common.fulfilledAt, fulfilledAt && formatTime(fulfilledAt)],
              [t.delivery.tracking, ships && tracking],
              [common.closedAt, status !== 'PAID' && closedAt && formatTime(closedAt)],
            ])}
          </div>
        </div>
        <section
          class="card stack ${isUnpaid(order.value) && !delivery.isOpen() ? 'urgent' : ''}"
          aria-labelledby="summary"
        >
          <div class="terms">
            <h2 id="summary">${t.summary}</h2>
            ${badge(status)}
          </div>
          ${parts.length ? factList(parts) : nothing}
          <p class="total"><span>${unpriced ? common.sums.goods : common.total}</span><b>${formatMoney(total)}</b></p>
          ${refunded && status === 'PAID' ? factList([[common.refunded, formatMoney(refunded)]]) : nothing}
          ${isUnpaid(order.value) ? paying.view(delivery.isOpen()) : html`<a class="button" href="#/">${t.keepShopping}</a>`}
        </section>
      </div>`;
  }
  return { title: t.yourOrder, view };
}

/** @param {Line} line */
const orderLine = (line) =>
  lineItem(
    line,
    pictureOf(line.sku),
    html`<p class="muted">
      ${line.quantity} × ${formatMoney(line.price)}${line.returned ? ` · ${t.unitsRefunded(line.returned)}` : ''}
    </p>`,
  );

/** @param {Order} order */
function nextStep({ status, extendedAt, refusedPayments, cancelReason, providerPayment }) {
  const step = t.orderNextStep[status];
  if ((status !== 'CANCELLED' && status !== 'EXPIRED') || refusedPayments) return step;
  if (providerPayment) return sentences(cancelReason && t.captureFailed, t.notCharged, step);
  // A payment that was started may still be on its way.
  return sentences(extendedAt ? t.noPaymentYet : t.noPayment, step);
}

/** @param {RefusedPayment} payment */
function refusedPayment({ amount, code, returnedAt }) {
  /** @type {Record<string, (amount: string) => string>} */
  const causes = t.refusedPayment.causes;
  const cause = (causes[code] ?? causes.ORDER_CLOSED)(formatMoney(amount));
  return callout(
    returnedAt ? '' : 'bad',
    sentences(cause, returnedAt ? t.refusedPayment.returned(formatTime(returnedAt)) : t.refusedPayment.owed),
  );
}

/** @param {Order} order */
const holdTimer = ({ createdAt, expiresAt }) =>
  timer(t.timeToPay, expiresAt, (Date.parse(expiresAt) - Date.parse(createdAt)) / 1000);
