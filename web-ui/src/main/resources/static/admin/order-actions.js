// What an operator can do to an order. Each asks first, and is dropped if a colleague got there while it asked.
import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path, Problem } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { formatMoney } from '../lib/money.js';
import { Activity, warn } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { ask, callout } from '../lib/widgets.js';
import { askForReason, block } from './blocking.js';
import { change, read } from './operator.js';
import { askForText, who } from './parts.js';
import { t } from './text/index.js';

/** @import {Remote} from '../lib/live.js' */
/** @import {Order} from '../lib/types.js' */
/** @import {OrderEvent} from './order-page.js' */
/** @typedef {'cancel' | 'refund' | 'fulfilment'} Action */

/**
 * @param {Remote<Order>} order
 * @param {Remote<OrderEvent[]>} events
 * @param {Remote<boolean>} blocked
 */
export function orderButtons(order, events, blocked) {
  const url = path`/orders/${order.value.id}`;
  const acting = new Activity();

  /**
   * The API takes a second person's identical refund as a repeat, so the order is read first.
   * @param {Action} action
   * @param {Order} asked the order as it was when the question was put
   * @param {unknown} [json]
   */
  const act = (action, asked, json) =>
    acting.run(async () => {
      async function overtaken() {
        order.set(await untilAnswered(() => read(url)));
        if (order.value.status === asked.status && order.value.fulfilledAt === asked.fulfilledAt) return false;
        await events.refresh().catch(leaveToPoll);
        const lastWord = order.value.status === 'REFUNDED' || action === 'fulfilment' ? t.overtaken.advice[action] : '';
        warn({ text: sentences(latestNews(order.value, events.value), t.overtaken.nothingDone, lastWord) });
        return true;
      }
      if (await overtaken()) return;
      try {
        order.set({ ...order.value, ...(await change('POST', `${url}/${action}`, { json })) });
      } catch (error) {
        if (!(error instanceof Problem && error.status === 409 && (await overtaken()))) throw error;
      }
    });

  /** @param {Order} asked */
  async function cancel(asked) {
    const body = html`<p>${common.cancelConsequence}</p>`;
    if (await ask({ title: common.cancelQuestion, body, yes: common.cancelOrder, no: common.keepOrder }))
      await act('cancel', asked);
  }

  /** @param {Order} asked */
  async function refund(asked) {
    const { fulfilledAt, fulfilmentReference = '', total } = asked;
    const body = html`${fulfilledAt ? callout('bad', t.refundOfSent(formatExactTime(fulfilledAt), fulfilmentReference)) : nothing}
      <p>${t.refundIntro}</p>
      <label class="choice"><input type="radio" name="restock" value="yes" required />${t.restock}</label>
      <label class="choice"><input type="radio" name="restock" value="no" required />${t.writeOff}</label>`;
    const answer = await ask({
      title: t.refundQuestion(formatMoney(total)),
      body,
      yes: t.refund,
      no: common.keepOrder,
    });
    if (answer) await act('refund', asked, { restock: answer.get('restock') === 'yes' });
  }

  /** @param {Order} asked */
  async function fulfil(asked) {
    const reference = await askForText({ title: t.fulfilQuestion, label: t.fulfilmentReference, yes: t.fulfil });
    if (reference) await act('fulfilment', asked, { reference });
  }

  /** @param {Order} asked */
  async function blockBuyer({ buyerId }) {
    const reason = await askForReason(buyerId);
    if (reason) await acting.run(() => block(buyerId, reason).then(() => blocked.set(true)));
  }

  /**
   * @param {string} label
   * @param {(asked: Order) => void} action
   */
  const button = (label, action) =>
    html`<button class="button" aria-disabled=${acting.busy} @click=${() => action(order.value)}>${label}</button>`;

  return () => {
    const { status, fulfilledAt } = order.value;
    return [
      status === 'PENDING_PAYMENT' ? button(common.cancelOrder, cancel) : nothing,
      status === 'PAID' && !fulfilledAt ? button(t.fulfil, fulfil) : nothing,
      status === 'PAID' ? button(t.refund, refund) : nothing,
      blocked.value ? nothing : button(t.blocks.blockBuyer, blockBuyer),
    ];
  };
}

/**
 * @param {Order} order
 * @param {OrderEvent[]} events
 */
function latestNews({ status, closedAt, paidAt, fulfilledAt, fulfilmentReference = '', restocked }, events) {
  const sent = status === 'PAID' && fulfilledAt;
  const actor = events.find(({ type }) => type === `order.${sent ? 'fulfilled' : status.toLowerCase()}`)?.actor;
  const time = formatExactTime(closedAt ?? fulfilledAt ?? paidAt ?? '');
  const news = t.overtaken.news(
    sent ? t.orderEvents['order.fulfilled'] : common.states[status],
    time,
    who(actor) ?? t.overtaken.someone,
  );
  if (sent) return sentences(news, t.overtaken.sentAs(fulfilmentReference));
  return status === 'REFUNDED' ? sentences(news, restocked ? t.wasRestocked : t.wasWrittenOff) : news;
}
