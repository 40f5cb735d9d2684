// A buyer has at most one order whose outcome is unknown. Its key and body are written to localStorage before the
// first send, and whoever finds them there (a retry, a reload, another tab) sends that request and no other.
import { go } from '../lib/app.js';
import { now } from '../lib/clock.js';
import { path, Problem, send } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { announce, dismissNotice, warn, warnOf } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { newKey, PATIENCE_MS, persistently } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { learnOrder } from './my-orders.js';
import { withPasses } from './passes.js';
import { useTurnFor } from './places.js';
import { explainRefusal, nameOf } from './refusals.js';
import { as, currentBuyer, keptForBuyer, otherTabs, requireBuyer } from './session.js';
import { t } from './text/index.js';

/** @import {Wish} from './refusals.js' */
/** @import {Buyer} from './session.js' */
/** @typedef {({lines: {sku: string, quantity: number}[]} | {cartVersion: string}) & {expectedTotal: number}} OrderRequest */
/** @typedef {{orderId: string} | {refusal: {code: string, status: number, sku?: string}}} Outcome */
/** @typedef {{key: string, request: OrderRequest, wishes?: Wish[], askedAt: number, outcome?: Outcome}} Attempt */
/** @typedef {'idle' | 'sending' | 'retrying' | 'unconfirmed'} CheckoutState */

/** The key of the attempt that was asked for in this tab, which is the one that moves on to the order. */
const ASKED_HERE = 'stockade.asked-here';

/** Keys are scoped to the buyer, so an attempt is never sent as anyone else. */
const attempts = keptForBuyer('checkout', /** @type {Attempt | undefined} */ (undefined));

/** @type {CheckoutState} */
export let checkoutState = 'idle';

/** Fires `settled` when an order has been placed or refused, as prices, stock and the cart may then have changed. */
export const checkoutEvents = new EventTarget();

export const checkingOut = () => checkoutState !== 'idle';

/** @param {Buyer} [buyer] */
export function openAttempt(buyer) {
  const attempt = attempts.read(buyer);
  return attempt?.outcome ? undefined : attempt;
}

/**
 * @param {OrderRequest} request
 * @param {Wish[]} lines what it orders
 */
export async function placeOrder(request, lines) {
  if (checkingOut()) return;
  const wishes = lines.map((line) => ({ sku: line.sku, name: fullName(line), quantity: line.quantity }));
  dismissNotice();
  await conduct(async () => {
    const buyer = await requireBuyer();
    const open = openAttempt(buyer);
    if (open && JSON.stringify(open.wishes) !== JSON.stringify(wishes)) {
      const notOrdered = t.checkout.otherFirst(nameOf(wishes));
      warn({ text: notOrdered });
      return settle(buyer, open, notOrdered);
    }
    return ask(buyer, open ?? { key: newKey(), request, wishes, askedAt: now() });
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
  const attempt = buyer && attempts.read(buyer);
  if (attempt) await conduct(() => ask(buyer, { ...attempt, askedAt: now() }));
  else enter('idle');
}

export function abandonUnconfirmed() {
  attempts.write(undefined);
  enter('idle');
  checkoutEvents.dispatchEvent(new Event('settled'));
  go('#/orders');
}

/** @param {() => Promise<void>} work */
async function conduct(work) {
  enter('sending');
  try {
    await work();
  } catch (error) {
    warnOf(error);
    enter('idle');
  }
}

/**
 * @param {Buyer} buyer
 * @param {Attempt} attempt
 */
function ask(buyer, attempt) {
  attempts.write(attempt, buyer);
  sessionStorage.setItem(ASKED_HERE, attempt.key);
  return settle(buyer, attempt);
}

/**
 * @param {Buyer} buyer
 * @param {Attempt} attempt
 * @param {string} [notOrdered] says which tap had to give way to it
 */
async function settle(buyer, attempt, notOrdered) {
  const outcome = await learnOutcome(buyer, attempt);
  // Another tab may have settled this attempt and begun the next.
  const stillOurs = attempts.read(buyer)?.key === attempt.key;
  if (!outcome) return enter(stillOurs ? 'unconfirmed' : 'idle');
  // Shown first, so that a reload at any moment shows the order or resends it.
  if (buyer.buyerId === currentBuyer()?.buyerId) report(attempt, outcome, notOrdered);
  if (stillOurs) attempts.write({ ...attempt, outcome }, buyer);
  enter('idle');
  checkoutEvents.dispatchEvent(new Event('settled'));
  otherTabs.postMessage('orders');
}

/**
 * @param {Attempt} attempt
 * @param {Outcome} outcome
 * @param {string} [notOrdered]
 */
function report({ key, wishes = [] }, outcome, notOrdered) {
  const askedHere = !notOrdered && sessionStorage.getItem(ASKED_HERE) === key;
  if ('refusal' in outcome) {
    const message = explainRefusal(new Problem(outcome.refusal), wishes);
    return warn(askedHere ? message : { text: sentences(notOrdered, t.checkout.earlierRefused, message.text) });
  }
  const link = { href: path`#/orders/${outcome.orderId}`, label: t.queue.seeOrder };
  const placed = t.checkout.earlierPlaced(nameOf(wishes));
  if (askedHere) go(link.href);
  else if (notOrdered) warn({ text: sentences(notOrdered, placed), link });
  else announce({ text: placed, link });
}

/**
 * @param {Buyer} buyer
 * @param {Attempt} attempt
 * @returns {Promise<Outcome | undefined>} nothing, if it is still unknown when patience runs out
 */
async function learnOutcome(buyer, { key, request, askedAt }) {
  /**
   * @param {string} token
   * @param {Record<string, string>} passes
   */
  async function sendOnce(token, passes) {
    // The shop does not remember a refusal. Once another tab has reported one, a resend could place the order.
    const latest = attempts.read(buyer);
    if (latest?.key !== key) return undefined;
    if (latest.outcome || now() - askedAt > PATIENCE_MS) return latest.outcome;
    const order = await send('POST', '/api/orders', {
      token,
      json: request,
      headers: { ...passes, 'Idempotency-Key': key },
    });
    learnOrder(order);
    useTurnFor(order);
    return { orderId: order.id };
  }

  const retries = { patienceMs: askedAt + PATIENCE_MS - now(), onRetry: () => enter('retrying') };
  try {
    return await as(buyer, (token) =>
      persistently(() => withPasses(buyer, (passes) => sendOnce(token, passes)), retries),
    );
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
