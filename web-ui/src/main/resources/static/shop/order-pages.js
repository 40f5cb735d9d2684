import { formatTime, secondsUntil, stopwatch } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { ask, backLink, badge, callout, emptyState, factList, moreButton } from '../lib/widgets.js';
import { lineItem, pictureOf } from './lines.js';
import { isUnpaid, knownOrder, learnOrder } from './my-orders.js';
import { nameOf } from './refusals.js';
import { changeMine, currentBuyer, getMine, otherTabs, requireSignIn } from './session.js';
import { outcomeCard, timer } from './status.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Look} from './status.js' */
/** @import {Order, OrderStatus, RefusedPayment} from '../lib/types.js' */

const ORDER_POLL_MS = 2000;
const LIST_POLL_MS = 5000;
/** An order that has been paid, or has closed, can still be refunded or be sent money. */
const SETTLED_POLL_MS = 10_000;

/** @type {Record<OrderStatus, Look>} */
const LOOKS = {
  PENDING_PAYMENT: ['clock', 'wait'],
  PAID: ['check', 'good'],
  CANCELLED: ['close'],
  EXPIRED: ['clock'],
  REFUNDED: ['receipt'],
};

/** @type {Page} */
export async function orderPage({ id, signal, again }) {
  const url = path`/api/orders/${id}`;
  /** @type {Remote<Order>} */
  const order = await Remote.load(() => getMine(url), again ? undefined : knownOrder(id), learnOrder);
  const refresh = () => order.refresh();
  poll(signal, () => (isUnpaid(order.value) ? ORDER_POLL_MS : SETTLED_POLL_MS), refresh);
  const acting = new Activity();

  /** @param {'test-payment' | 'cancel'} action */
  const act = (action) =>
    acting.run(async () => {
      try {
        // Only a read has the refused payments.
        order.set({ ...order.value, ...(await changeMine('POST', `${url}/${action}`)) });
        otherTabs.postMessage('orders');
      } catch (error) {
        await refresh().catch(leaveToPoll);
        throw error;
      }
    });

  async function cancel() {
    const body = html`<p>${common.cancelConsequence}</p>`;
    if (await ask({ title: common.cancelQuestion, body, yes: common.cancelOrder, no: common.keepOrder })) {
      await act('cancel');
    }
  }

  function payment() {
    const { total, expiresAt, extendedAt } = order.value;
    const blocked = acting.busy || secondsUntil(expiresAt) === 0;
    const label = t.pay(formatMoney(total));
    let way = html`<p class="muted small">${t.payAtShop}</p>`;
    if (shop.paymentPageUrl) {
      way = html`<a
        class="button primary large"
        aria-disabled=${blocked}
        href=${paymentPage(shop.paymentPageUrl, order.value)}
        >${label}</a
      >`;
    } else if (shop.sandbox) {
      way = html`<button class="button primary large" aria-disabled=${blocked} @click=${() => act('test-payment')}>
          ${label}
        </button>
        <p class="muted small">${t.testPayment}</p>`;
    }
    const cancelButton = html`<button class="button" aria-disabled=${blocked} @click=${cancel}>
      ${common.cancelOrder}
    </button>`;
    return html`${way} ${extendedAt ? html`<p class="muted small">${t.paymentStarted}</p>` : cancelButton}`;
  }

  function view() {
    const { status, lines, total, createdAt, paidAt, fulfilledAt, closedAt, refusedPayments = [] } = order.value;
    return html`${backLink('#/orders', t.myOrders)}
      ${outcomeCard(LOOKS[status], t.orderHeadline[status], nextStep(order.value), isUnpaid(order.value) ? holdTimer(order.value) : nothing)}
      ${refusedPayments.map(refusedPayment)}
      <div class="columns">
        <div class="card">
          <ul class="lines">
            ${lines.map((line) => lineItem(line, pictureOf(line.sku), html`<p class="muted">${line.quantity} × ${formatMoney(line.price)}</p>`))}
          </ul>
          ${factList([
            [common.orderNumber, html`<code>${order.value.id}</code>`],
            [common.placedAt, formatTime(createdAt)],
            [common.paidAt, paidAt && formatTime(paidAt)],
            [common.fulfilledAt, fulfilledAt && formatTime(fulfilledAt)],
            [common.closedAt, status !== 'PAID' && closedAt && formatTime(closedAt)],
          ])}
        </div>
        <section class="card stack ${isUnpaid(order.value) ? 'urgent' : ''}" aria-labelledby="summary">
          <div class="terms">
            <h2 id="summary">${t.summary}</h2>
            ${badge(status)}
          </div>
          <p class="total"><span>${common.total}</span><b>${formatMoney(total)}</b></p>
          ${isUnpaid(order.value) ? payment() : html`<a class="button" href="#/">${t.keepShopping}</a>`}
        </section>
      </div>`;
  }
  return { title: t.yourOrder, view };
}

/** @param {Order} order */
function nextStep({ status, extendedAt, refusedPayments }) {
  const step = t.orderNextStep[status];
  if ((status !== 'CANCELLED' && status !== 'EXPIRED') || refusedPayments) return step;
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

/**
 * @param {string} configured may have a query of its own
 * @param {Order} order
 */
function paymentPage(configured, order) {
  const url = new URL(configured, location.href);
  url.searchParams.set('orderId', order.id);
  url.searchParams.set('returnUrl', location.origin + path`/#/orders/${order.id}`);
  return url.href;
}

/** @param {Order} order */
const holdTimer = ({ createdAt, expiresAt }) =>
  timer(t.timeToPay, expiresAt, (Date.parse(expiresAt) - Date.parse(createdAt)) / 1000);

/** @type {Page} */
export async function ordersPage({ signal }) {
  requireSignIn();
  /** @type {PagedList<Order>} */
  const orders = new PagedList(getMine, '/api/orders');
  if (currentBuyer()) await orders.refresh();
  poll(
    signal,
    () => (orders.items.some(isUnpaid) ? LIST_POLL_MS : SETTLED_POLL_MS),
    () => currentBuyer() && orders.refresh(),
  );

  const view = () =>
    orders.items.length
      ? html`<h1>${t.myOrders}</h1>
          <ul class="card lines">
            ${orders.items.map(orderRow)}
          </ul>
          ${moreButton(orders)}`
      : emptyState(
          html`<h1>${t.noOrders}</h1>`,
          t.noOrdersHint,
          html`<a class="button primary" href="#/">${t.browse}</a>`,
        );
  return { title: t.myOrders, view };
}

/** @param {Order} order */
function orderRow(order) {
  return html`<li class="line whole">
    ${pictureOf(order.lines[0].sku)}
    <div>
      <a href=${path`#/orders/${order.id}`}>${nameOf(order.lines)}</a>
      <p class="muted">${formatTime(order.createdAt)}</p>
      <p class="line-controls">
        ${badge(order.status)}
        ${isUnpaid(order) ? html`<span class="small">${stopwatch(secondsUntil(order.expiresAt))}</span>` : nothing}
      </p>
    </div>
    <p class="amount">${formatMoney(order.total)}</p>
  </li>`;
}
