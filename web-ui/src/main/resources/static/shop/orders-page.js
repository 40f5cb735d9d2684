import { formatTime, secondsUntil, stopwatch } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { PagedList, poll } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { badge, emptyState, moreButton } from '../lib/widgets.js';
import { pictureOf } from './lines.js';
import { isUnpaid } from './my-orders.js';
import { SETTLED_POLL_MS } from './order-page.js';
import { nameOf } from './refusals.js';
import { currentBuyer, getMine, requireSignIn } from './session.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Order} from '../lib/types.js' */

const LIST_POLL_MS = 5000;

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
