// What the sale's page and a product's page share: keeping the offer current, and the buttons that take it up.
import { stateOf } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { poll } from '../lib/live.js';
import { Activity, announce } from '../lib/notices.js';
import { pause } from '../lib/retry.js';
import { shop } from '../lib/shop.js';
import { addToCart } from './cart.js';
import { checkingOut, checkoutEvents, placeOrder } from './checkout.js';
import { beginSignIn } from './hand-over.js';
import { joinQueue } from './queue.js';
import { canBuy } from './session.js';
import { StockFeed } from './stock-feed.js';
import { t } from './text/index.js';

/** @import {Remote} from '../lib/live.js' */
/** @import {Product, Sale} from '../lib/types.js' */

const SALE_POLL_MS = 5000;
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
  // While the feed runs, prices are left alone: one should not change under a finger on its way to the button.
  poll(signal, SALE_POLL_MS, () => (feed.live ? sale.refresh() : refreshAll()));
  refreshAfterCheckout(signal, refreshAll);
  return feed;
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
      if (!signal.aborted) await refresh().catch(() => {});
    }
  };
  checkoutEvents.addEventListener('settled', catchUp, { signal });
}

/** @param {Product} product */
export function stockNote({ state, available }) {
  if (state === 'SOLD_OUT') return html`<p class="stock">${t.soldOut}</p>`;
  if (state === 'ALL_HELD') return html`<p class="stock wait">${t.allHeld}</p>`;
  return html`<p class="stock ${available <= FEW ? 'few' : 'good'}">
    ${available <= FEW ? t.onlyLeft(available) : t.left(available)}
  </p>`;
}

/**
 * @param {Product} product
 * @param {Sale} sale
 * @returns {string | undefined} why the product cannot be bought now
 */
function obstacle(product, sale) {
  const state = stateOf(sale);
  if (state !== 'OPEN') return t.notOpen[state];
  if (product.state !== 'IN_STOCK') return product.state === 'SOLD_OUT' ? t.soldOut : t.allHeldButton;
  return canBuy() ? undefined : t.signInToBuy;
}

const adding = new Activity();

/**
 * @param {Product} product as it is shown, so that the buyer is never charged a price they have not seen
 * @param {Sale} sale
 * @param {number} quantity
 */
export function buyButtons(product, sale, quantity) {
  if (!canBuy() && shop.signInUrl) {
    return html`<div class="buy">
      <a class="button primary" href=${shop.signInUrl} @click=${beginSignIn}>${t.signInToBuy}</a>
    </div>`;
  }
  if (sale.waitingRoom) return queueButton(product, sale, quantity);
  const { sku, name, price } = product;
  const reason = obstacle(product, sale);
  // A cart holds no stock, so it can be filled before the sale opens.
  const canAdd = canBuy() && stateOf(sale) !== 'CLOSED' && product.state !== 'SOLD_OUT';
  const buy = () => placeOrder({ lines: [{ sku, quantity }], expectedTotal: price * quantity });
  const add = () =>
    adding.run(async () => {
      await addToCart(sku, quantity);
      announce({ text: t.added(name), link: { href: '#/cart', label: t.viewCart } });
    });
  return html`<div class="buy">
    <button class="button primary" aria-describedby="name-${sku}" ?disabled=${!!reason || checkingOut()} @click=${buy}>
      ${reason ?? t.buyNow}
    </button>
    <button class="button add" aria-describedby="name-${sku}" ?disabled=${!canAdd || adding.busy} @click=${add}>
      ${icon('bag')}<span>${t.addToCart}</span>
    </button>
  </div>`;
}

/**
 * A queue can be joined before the sale opens, during a pause, and while every unit is reserved.
 * @param {Product} product
 * @param {Sale} sale
 * @param {number} quantity
 */
function queueButton({ sku, state }, sale, quantity) {
  let reason = canBuy() ? undefined : t.signInToBuy;
  if (state === 'SOLD_OUT') reason = t.soldOut;
  if (stateOf(sale) === 'CLOSED') reason = t.notOpen.CLOSED;
  const join = () => adding.run(() => joinQueue(sale.id, sku, quantity));
  return html`<div class="buy">
    <button class="button primary" aria-describedby="name-${sku}" ?disabled=${!!reason || adding.busy} @click=${join}>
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
    <button aria-label=${t.fewer} ?disabled=${quantity <= 1} @click=${() => change(quantity - 1)}>
      ${icon('minus')}
    </button>
    <output>${quantity}</output>
    <button aria-label=${t.more} ?disabled=${quantity >= most} @click=${() => change(quantity + 1)}>
      ${icon('plus')}
    </button>
  </div>`;

export const MOST_PER_LINE = 10_000;
