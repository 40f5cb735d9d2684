// What the sale's page and a product's page share: keeping the offer current, and the buttons that take it up.
import { html } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { leaveToPoll } from '../lib/http.js';
import { poll } from '../lib/live.js';
import { fullName } from '../lib/options.js';
import { pause } from '../lib/retry.js';

import { changeCart, isBeingAdded } from './cart.js';
import { checkingOut, checkoutEvents, placeOrder } from './checkout.js';
import { signInLink } from './hand-over.js';
import { learnMembership, stateFor } from './membership.js';
import { noteDrawn, totalSeen } from './on-screen.js';
import { earnAhead } from './passes.js';
import { joining, joinQueue } from './queue.js';
import { obstacleTo } from './refusals.js';
import { canBuy, offersSignIn } from './session.js';
import { StockFeed } from './stock-feed.js';
import { t } from './text/index.js';

/** @import {Remote} from '../lib/live.js' */
/** @import {Product, Sale} from '../lib/types.js' */

export const SALE_POLL_MS = 5000;
/** The feed tells of stock, but not of names and prices. */
const POLLS_PER_READ_OF_PRODUCTS = 3;
const GATEWAY_CACHE_MS = 2000;
const FEW = 10;

/**
 * @param {Remote<Sale>} sale
 * @param {{refresh: () => Promise<unknown>}} products
 * @param {AbortSignal} signal
 */
export function keepCurrent(sale, products, signal) {
  const feed = new StockFeed(sale.value.id, signal);
  const refreshAll = () => Promise.all([sale.refresh(), products.refresh().then(() => feed.forget())]);
  prepareFor(sale.value);
  let edition = feed.edition;
  let polls = 0;
  poll(signal, SALE_POLL_MS, async () => {
    const latest = feed.edition;
    await (feed.live && latest === edition && ++polls % POLLS_PER_READ_OF_PRODUCTS ? sale.refresh() : refreshAll());
    edition = latest;
    prepareFor(sale.value);
  });
  refreshAfterCheckout(signal, refreshAll);
  return feed;
}

/**
 * Does in the background what a buyer needs before they can order. It is cheap to call again.
 * @param {Sale} sale
 */
export async function prepareFor(sale) {
  // One after the other, since either may make a guest.
  await learnMembership(sale);
  await earnAhead(sale);
}

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} refresh
 */
export function refreshAfterCheckout(signal, refresh) {
  const catchUp = async () => {
    // The gateway's copy may still be the one that a refusal was about, so look again once that has aged out.
    for (const wait of [0, GATEWAY_CACHE_MS]) {
      await pause(wait);
      if (!signal.aborted) await refresh().catch(leaveToPoll);
    }
  };
  checkoutEvents.addEventListener('settled', catchUp, { signal });
}

/** @param {Pick<Product, 'state' | 'available'>} stock */
export function stockNote({ state, available }) {
  if (state === 'SOLD_OUT') return html`<span class="stock">${t.soldOut}</span>`;
  if (state === 'ALL_HELD') return html`<span class="stock wait">${t.allHeld}</span>`;
  return html`<span class="stock ${available <= FEW ? 'few' : 'good'}">
    ${available <= FEW ? t.onlyLeft(available) : t.left(available)}
  </span>`;
}

/**
 * @param {Product} product as it is shown, so that the buyer is never charged a price they have not seen
 * @param {Sale} sale
 * @param {number} quantity
 */
export function buyButtons(product, sale, quantity) {
  noteDrawn({ product, sale });
  if (!canBuy() && offersSignIn()) return html`<div class="buy">${signInLink(t.signInToBuy, 'button primary')}</div>`;
  if (sale.waitingRoom) return queueButton(product, sale, quantity);
  const { sku } = product;
  const obstacle = obstacleTo({ product, sale }, quantity);
  const reason = obstacle ? t.cannotBuy[obstacle] : canBuy() ? undefined : t.signInToBuy;
  // A cart holds no stock, so it can be filled before the sale opens.
  const canAdd = canBuy() && obstacle !== 'CLOSED' && obstacle !== 'SOLD_OUT';
  const lines = [{ ...product, quantity }];
  const buy = () => placeOrder({ lines: [{ sku, quantity }], expectedTotal: totalSeen(lines) }, lines);
  const add = () => changeCart('add', sku, quantity);
  return html`<div class="buy">
    <button
      class="button primary"
      aria-describedby="name-${sku}"
      aria-disabled=${!!reason || checkingOut()}
      @click=${buy}
    >
      ${reason ?? t.buyNow}
    </button>
    <button class="button add" aria-describedby="name-${sku}" aria-disabled=${!canAdd} @click=${add}>
      ${isBeingAdded(sku) ? html`<i class="spinner"></i>` : icon('bag')}<span>${t.addToCart}</span>
    </button>
  </div>`;
}

/**
 * A queue can be joined before the sale opens, during a pause, and while every unit is reserved.
 * @param {Product} product
 * @param {Sale} sale
 * @param {number} quantity
 */
function queueButton(product, sale, quantity) {
  const { sku, state } = product;
  let reason = canBuy() ? undefined : t.signInToBuy;
  if (state === 'SOLD_OUT') reason = t.soldOut;
  if (stateFor(sale) === 'CLOSED') reason = t.cannotBuy.CLOSED;
  const join = () => joinQueue(sale.id, { sku, name: fullName(product), quantity });
  return html`<div class="buy">
    <button
      class="button primary"
      aria-describedby="name-${sku}"
      aria-disabled=${!!reason || joining.busy}
      @click=${join}
    >
      ${reason ?? t.queue.join}
    </button>
  </div>`;
}

/**
 * @param {number} quantity
 * @param {number} most
 * @param {(quantity: number) => void} change
 */
export const stepper = (quantity, most, change) =>
  html`<div class="stepper" role="group" aria-label=${t.quantity}>
    <button aria-label=${t.fewer} aria-disabled=${quantity <= 1} @click=${() => change(quantity - 1)}>
      ${icon('minus')}
    </button>
    <output>${quantity}</output>
    <button aria-label=${t.more} aria-disabled=${quantity >= most} @click=${() => change(quantity + 1)}>
      ${icon('plus')}
    </button>
  </div>`;

export const MOST_PER_LINE = 10_000;
