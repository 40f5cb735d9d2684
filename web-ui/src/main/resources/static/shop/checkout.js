// A buyer has at most one order whose outcome is unknown. Its key and body are written to localStorage before the
// first send, and whoever finds them there (a retry, a reload, another tab) sends that request and no other.
import { go } from '../lib/app.js';
import { now } from '../lib/clock.js';
import { path, Problem, send } from '../lib/http.js';
import { dismissNotice, messageFor, warn } from '../lib/notices.js';
import { newKey, persistently } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { as, currentBuyer, requireBuyer } from './session.js';

/** @import {Buyer} from './session.js' */
/** @typedef {({lines: {sku: string, quantity: number}[]} | {cartVersion: string}) & {expectedTotal: number}} OrderRequest */
/** @typedef {{orderId: string} | {refusal: {code: string, status: number, sku?: string}}} Outcome */
/** @typedef {{key: string, request: OrderRequest, askedAt: number, outcome?: Outcome}} Attempt */
/** @typedef {'idle' | 'sending' | 'retrying' | 'unconfirmed'} CheckoutState */

/** Past this the buyer is asked first: a resend may place the order, and they may no longer want it. */
const PATIENCE_MS = 10 * 60_000;

/** @type {CheckoutState} */
export let checkoutState = 'idle';

/** Fires `settled` when an order has been placed or refused, as prices, stock and the cart may then have changed. */
export const checkoutEvents = new EventTarget();

export const checkingOut = () => checkoutState !== 'idle';

/** @param {OrderRequest} request */
export async function placeOrder(request) {
  if (checkingOut()) return;
  await conduct(async () => {
    const buyer = await requireBuyer();
    const attempt = openAttempt(buyer) ?? { key: newKey(), request, askedAt: now() };
    await settle(buyer, store(buyer, attempt));
  });
}

/** Takes up an order that an earlier page, or another tab, has not heard back about. */
export async function resumeCheckout() {
  const buyer = currentBuyer();
  const attempt = buyer && openAttempt(buyer);
  if (checkoutState === 'sending' || checkoutState === 'retrying') return;
  if (attempt) await conduct(() => settle(buyer, attempt));
  else enter('idle');
}

export async function retryUnconfirmed() {
  const buyer = currentBuyer();
  const attempt = buyer && storedAttempt(buyer);
  if (attempt) await conduct(() => settle(buyer, store(buyer, { ...attempt, askedAt: now() })));
  else enter('idle');
}

export function abandonUnconfirmed() {
  const buyer = currentBuyer();
  if (buyer) localStorage.removeItem(slotOf(buyer));
  enter('idle');
  go('#/orders');
}

/** @param {() => Promise<void>} work */
async function conduct(work) {
  dismissNotice();
  enter('sending');
  try {
    await work();
  } catch (error) {
    warn(messageFor(error));
    enter('idle');
  }
}

/**
 * @param {Buyer} buyer
 * @param {Attempt} attempt
 */
async function settle(buyer, attempt) {
  const outcome = await learnOutcome(buyer, attempt);
  // Another tab may have settled this attempt and begun the next.
  const stillOurs = storedAttempt(buyer)?.key === attempt.key;
  if (!outcome) return enter(stillOurs ? 'unconfirmed' : 'idle');
  // The address changes first, so that a reload at any moment shows the order or resends it.
  if ('orderId' in outcome) go(path`#/orders/${outcome.orderId}`);
  else warn(messageFor(new Problem(outcome.refusal)));
  if (stillOurs) store(buyer, { ...attempt, outcome });
  enter('idle');
  checkoutEvents.dispatchEvent(new Event('settled'));
}

/**
 * @param {Buyer} buyer
 * @param {Attempt} attempt
 * @returns {Promise<Outcome | undefined>} nothing, if it is still unknown when patience runs out
 */
async function learnOutcome(buyer, { key, request, askedAt }) {
  /** @param {string} token */
  async function sendOnce(token) {
    // The shop does not remember a refusal. Once another tab has reported one, a resend could place the order.
    const latest = storedAttempt(buyer);
    if (latest?.key !== key) return undefined;
    if (latest.outcome || now() - askedAt > PATIENCE_MS) return latest.outcome;
    const order = await send('POST', '/api/orders', { token, json: request, headers: { 'Idempotency-Key': key } });
    return { orderId: order.id };
  }

  const retries = { patienceMs: askedAt + PATIENCE_MS - now(), onRetry: () => enter('retrying') };
  try {
    return await as(buyer, (token) => persistently(() => sendOnce(token), retries));
  } catch (error) {
    // A 401 says nothing of an earlier send. The attempt stays, for when this buyer signs in again.
    if (!(error instanceof Problem) || error.status === 401) throw error;
    return error.inconclusive ? undefined : { refusal: { code: error.code, status: error.status, sku: error.sku } };
  }
}

/** @param {CheckoutState} state */
function enter(state) {
  checkoutState = state;
  redraw();
}

/** @param {Buyer} buyer keys are scoped to the buyer, so an attempt is never sent as anyone else */
const slotOf = (buyer) => `stockade.checkout.${buyer.buyerId}`;

/**
 * @param {Buyer} buyer
 * @returns {Attempt | undefined}
 */
const storedAttempt = (buyer) => JSON.parse(localStorage.getItem(slotOf(buyer)) ?? 'null') ?? undefined;

/** @param {Buyer} buyer */
function openAttempt(buyer) {
  const attempt = storedAttempt(buyer);
  return attempt?.outcome ? undefined : attempt;
}

/**
 * @param {Buyer} buyer
 * @param {Attempt} attempt
 */
function store(buyer, attempt) {
  localStorage.setItem(slotOf(buyer), JSON.stringify(attempt));
  return attempt;
}
