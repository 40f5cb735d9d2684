// Keeps what every page shows of the buyer current. An idle page asks nothing unless an order is unpaid, since a
// crowd's polls for these would reach the stores.
import { isRefusal, leaveToPoll } from '../lib/http.js';
import { ALWAYS, poll } from '../lib/live.js';
import { warnOf } from '../lib/notices.js';
import { cart, cartIsInDoubt, EMPTY_CART } from './cart.js';
import { checkoutEvents } from './checkout.js';
import { forgetUnits, refreshUnits, refreshUnpaid, unpaidOrders } from './my-orders.js';
import { forgetPlaces, watchPlaces } from './places.js';
import { currentBuyer, isBlocked, otherTabs } from './session.js';

const POLL_MS = 5000;
const RETRY_MS = 15_000;
const FRESH_MS = 30_000;

/** @type {string | undefined} */
let buyerId;
let askedAt = -Infinity;
let behind = false;
let following = false;

/** Runs before each page. */
export function followAccount() {
  forgetUnits();
  if (buyerId !== currentBuyer()?.buyerId) {
    // A visitor who has just become a guest keeps what they did as one.
    if (buyerId) {
      cart.set(EMPTY_CART);
      forgetPlaces();
    }
    buyerId = currentBuyer()?.buyerId;
    askedAt = -Infinity;
  }
  catchUpIfOld();
  if (following) return;
  following = true;
  otherTabs.onmessage = catchUp;
  checkoutEvents.addEventListener('settled', catchUp);
  document.addEventListener('visibilitychange', () => document.hidden || catchUpIfOld());
  poll(ALWAYS, RETRY_MS, () => (behind || isBlocked() || cartIsInDoubt()) && catchUp());
  poll(
    ALWAYS,
    POLL_MS,
    () => unpaidOrders().length && Promise.all([refreshUnpaid(), refreshUnits()]).catch(leaveToPoll),
  );
  watchPlaces();
}

const catchUpIfOld = () => performance.now() - askedAt > FRESH_MS && catchUp();

/** A failure is not worth a message, unless it reveals that the sign-in has ended. */
async function catchUp() {
  askedAt = performance.now();
  behind = false;
  try {
    await Promise.all([cart.refresh(), refreshUnpaid(), refreshUnits()]);
  } catch (error) {
    leaveToPoll(error);
    if (isRefusal(error, 'UNAUTHENTICATED')) warnOf(error);
    else behind = true;
  }
}
