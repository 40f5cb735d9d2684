// What an operator can do to an order. Each asks first, and is dropped if a colleague got there while it asked.
import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path, Problem } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { formatMoney } from '../lib/money.js';
import { Activity, announce, warn } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { ask, callout } from '../lib/widgets.js';
import { refundIntro } from './amendment-pages.js';
import { askForReason, block } from './blocking.js';
import { change, read } from './operator.js';
import { who } from './parts.js';
import { isOwner, may } from './roles.js';
import { t } from './text/index.js';

/** @import {Remote} from '../lib/live.js' */
/** @import {Order} from '../lib/types.js' */
/** @import {OrderEvent} from './order-page.js' */
/** @typedef {'cancel' | 'refund' | 'fulfilment' | 'resumption'} Action */

const ERASURE_TIMEOUT_MS = 60_000;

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
        if (standing(order.value) === standing(asked)) return false;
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
    const { fulfilledAt, fulfilmentReference = '', total, refunded } = asked;
    const body = html`${fulfilledAt ? callout('bad', t.refundOfSent(formatExactTime(fulfilledAt), fulfilmentReference)) : nothing}
      <p>${refundIntro(asked)}</p>
      <label class="choice"><input type="radio" name="restock" value="yes" required />${t.restock}</label>
      <label class="choice"><input type="radio" name="restock" value="no" required />${t.writeOff}</label>`;
    const answer = await ask({
      title: t.refundQuestion(formatMoney(total - refunded)),
      body,
      yes: t.refund,
      no: common.keepOrder,
    });
    if (answer) await act('refund', asked, { restock: answer.get('restock') === 'yes' });
  }

  /** @param {Order} asked */
  async function fulfil(asked) {
    const body = html`<div class="field">
        <label for="reference">${t.fulfilmentReference}</label>
        <input id="reference" name="reference" required pattern=".*\\S.*" maxlength="200" autocomplete="off" />
      </div>
      <div class="field">
        <label for="link">${t.trackingLink}</label>
        <input id="link" name="link" type="url" pattern="https?://\\S+" maxlength="500" autocomplete="off" />
      </div>`;
    const answer = await ask({ title: t.fulfilQuestion, body, yes: t.fulfil, no: common.cancel, grave: false });
    if (answer)
      await act('fulfilment', asked, {
        reference: String(answer.get('reference')).trim(),
        trackingUrl: answer.get('link') || null,
      });
  }

  /** @param {Order} asked */
  async function resume(asked) {
    const body = html`<p>${t.resumeShipping.consequence}</p>`;
    if (await ask({ title: t.resumeShipping.question, body, yes: t.resumeShipping.yes, no: common.cancel }))
      await act('resumption', asked);
  }

  /** @param {Order} asked */
  async function erase({ buyerId, delivery }) {
    const body = html`<p>${t.erasure.consequence}</p>`;
    if (
      !(await ask({
        title: t.erasure.question(delivery?.name ?? buyerId),
        body,
        yes: t.erasure.erase,
        no: common.cancel,
      }))
    )
      return;
    await acting.run(async () => {
      try {
        await change('POST', '/erasures', { json: { buyerId }, timeoutMs: ERASURE_TIMEOUT_MS });
      } catch (error) {
        if (!isRefusal(error, 'IN_USE')) throw error;
        return warn({ text: t.erasure.stillOpen, detail: error.detail });
      }
      await order.refresh().catch(leaveToPoll);
      announce({ text: t.erasure.done });
    });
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
    const { status, fulfilledAt, closedAt, ships, stopped, buyerId } = order.value;
    const paid = status === 'PAID';
    const corrects = may('orders');
    const isErased = buyerId.startsWith('erased-');
    /** @type {(label: string, page: string) => unknown} */
    const link = (label, page) => html`<a class="button" href="#${url}/${page}">${label}</a>`;
    return [
      corrects && status === 'PENDING_PAYMENT' && button(common.cancelOrder, cancel),
      may('fulfilment') && paid && !fulfilledAt && !stopped && button(t.fulfil, fulfil),
      corrects && paid && !fulfilledAt && stopped && button(t.resumeShipping.yes, resume),
      corrects && ships && !closedAt && !fulfilledAt && link(common.address.change, 'address'),
      corrects &&
        paid && [link(t.exchange.title, 'exchange'), link(t.partRefund.title, 'refund'), button(t.refund, refund)],
      may('buyers') && !blocked.value && !isErased && button(t.blocks.blockBuyer, blockBuyer),
      isOwner() && !isErased && button(t.erasure.erase, erase),
    ].map((shown) => shown || nothing);
  };
}

/** @param {Order} order what an operator's answer to a question rests on */
const standing = ({ status, fulfilledAt, refunded, toShip, stopped, delivery }) =>
  JSON.stringify([status, fulfilledAt, refunded, toShip, stopped, delivery]);

/**
 * @param {Order} order
 * @param {OrderEvent[]} events
 */
function latestNews({ status, closedAt, paidAt, fulfilledAt, fulfilmentReference = '', restocked }, events) {
  const last = events.at(-1);
  if (last && /addressed|part_refunded|exchanged|stopped|resumed/.test(last.type)) {
    return t.overtaken.news(t.orderEvents[last.type], formatExactTime(last.at), who(last.actor) ?? t.overtaken.someone);
  }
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
