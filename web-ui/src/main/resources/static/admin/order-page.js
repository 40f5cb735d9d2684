import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { common } from '../lib/text/index.js';
import { ask, backLink, badge, factList } from '../lib/widgets.js';
import { change, read } from './operator.js';
import { pageHead, table, who } from './parts.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Line, Order} from '../lib/types.js' */
/** @import {Column} from './parts.js' */
/** @typedef {{type: keyof typeof t.orderEvents, at: string, actor: string}} OrderEvent */

const ORDER_POLL_MS = 3000;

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
  const events = await Remote.load(() => historyOf(id));
  poll(signal, ORDER_POLL_MS, () => Promise.all([order.refresh(), events.refresh()]));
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

  async function fulfil() {
    const body = html`<div class="field">
      <label for="reference">${t.fulfilmentReference}</label>
      <input id="reference" name="reference" required maxlength="200" autocomplete="off" />
    </div>`;
    const answer = await ask({ title: t.fulfilQuestion, body, yes: t.fulfil, no: t.cancel, grave: false });
    const json = { reference: String(answer?.get('reference')).trim() };
    if (answer) await acting.run(async () => order.set(await change('POST', `${url}/fulfilment`, { json })));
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
    const { fulfilledAt, fulfilmentReference, metadata = {} } = order.value;
    const action = [
      unpaid ? button(common.cancelOrder, cancel) : nothing,
      status === 'PAID' && !fulfilledAt ? button(t.fulfil, fulfil) : nothing,
      status === 'PAID' ? button(t.refund, refund) : nothing,
    ];
    return html`${backLink('#/orders', t.orders)}
      ${pageHead(html`${t.order} ${badge(status)}`, html`<code>${order.value.id}</code>`, action)}
      <div class="panels">
        <div class="card">
          ${factList([
            [common.total, html`<b>${formatMoney(total)}</b>`],
            [t.buyer, html`<a href=${withQuery('#/orders', { buyerId })}>${buyerId}</a>`],
            [common.placedAt, formatExactTime(createdAt)],
            [t.holdEnds, unpaid && formatExactTime(expiresAt)],
            [common.paidAt, paidAt && formatExactTime(paidAt)],
            [t.paymentReference, paymentReference],
            [common.fulfilledAt, fulfilledAt && formatExactTime(fulfilledAt)],
            [t.fulfilmentReference, fulfilmentReference],
            [common.closedAt, closedAt && formatExactTime(closedAt)],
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
