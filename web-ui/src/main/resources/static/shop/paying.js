// The buttons of an unpaid order: whichever way to pay the shop has, and the way to give the order up.
import { now, secondsUntil } from '../lib/clock.js';
import { amendAddress } from '../lib/history.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path } from '../lib/http.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { ask } from '../lib/widgets.js';
import { termsNotice } from './brand.js';
import { isUnpaid } from './my-orders.js';
import { changeMine } from './session.js';
import { t } from './text/index.js';

/** @import {Order} from '../lib/types.js' */
/** @typedef {(method: string, action: string, json?: unknown) => Promise<void>} Change one that answers with the order */

/** Past this, an order that the shop does not know to be paid gets its buttons back. */
const TIME_TO_CONFIRM_MS = 30_000;

export class Paying {
  #acting = new Activity();
  #backUntil = 0;
  #order;
  #change;

  /**
   * @param {import('../lib/live.js').Remote<Order>} order
   * @param {Change} change
   * @param {boolean} isBack from the provider's page, having paid there
   */
  constructor(order, change, isBack) {
    this.#order = order;
    this.#change = change;
    if (!isBack) return;
    this.#backUntil = now() + TIME_TO_CONFIRM_MS;
    amendAddress(path`#/orders/${order.value.id}`);
    changeMine('POST', path`/api/orders/${order.value.id}/payment-checks`).catch(leaveToPoll);
  }

  get isBeingConfirmed() {
    const order = this.#order.value;
    return isUnpaid(order) && (now() < this.#backUntil || order.providerPayment?.state === 'AUTHORISED');
  }

  /** @param {boolean} addressing whether the buyer is typing an address, which may change the total */
  view(addressing) {
    const { expiresAt, extendedAt } = this.#order.value;
    if (this.isBeingConfirmed) return nothing;
    const blocked = this.#acting.busy || secondsUntil(expiresAt) === 0;
    const cancelButton = html`<button class="button" aria-disabled=${blocked} @click=${() => this.#cancel()}>
      ${common.cancelOrder}
    </button>`;
    return html`${addressing ? html`<p class="muted small">${t.delivery.sumsFollow}</p>` : this.#way(blocked)}
    ${extendedAt ? html`<p class="muted small">${t.paymentStarted}</p>` : cancelButton}`;
  }

  /** @param {boolean} blocked */
  #way(blocked) {
    const order = this.#order.value;
    const label = t.pay(formatMoney(order.total));
    /** @param {() => Promise<unknown>} pay */
    const button = (pay) =>
      html`<button class="button primary large" aria-disabled=${blocked} @click=${() => this.#acting.run(pay)}>
        ${label}
      </button>`;
    if (shop.paymentPageUrl) {
      return html`<a
        class="button primary large"
        aria-disabled=${blocked}
        href=${paymentPage(shop.paymentPageUrl, order)}
        >${label}</a
      >`;
    }
    if (shop.paymentProvider) {
      const queued = order.providerPayment?.state === 'WAITING';
      return html`${button(() => this.#goToProvider())}
        <p class="muted small" role="status">${queued ? t.pageQueued : t.byCard}</p>
        ${termsNotice()}`;
    }
    return shop.sandbox
      ? html`${button(() => this.#change('POST', 'test-payment'))}
          <p class="muted small">${t.testPayment}</p>`
      : html`<p class="muted small">${t.payAtShop}</p>`;
  }

  /** The page that opens shows its own total, so one that another tab has changed is not paid unseen. */
  async #goToProvider() {
    const { id } = this.#order.value;
    const { url } = await changeMine('POST', path`/api/orders/${id}/payment-session`);
    if (location.hash.includes(id)) location.assign(url);
  }

  async #cancel() {
    const body = html`<p>${common.cancelConsequence}</p>`;
    if (await ask({ title: common.cancelQuestion, body, yes: common.cancelOrder, no: common.keepOrder })) {
      await this.#acting.run(() => this.#change('POST', 'cancel'));
    }
  }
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
