import { now } from '../lib/clock.js';
import { Problem, send } from '../lib/http.js';
import { get, persistently } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';

/** @import {Call} from '../lib/http.js' */
/** @typedef {{buyerId: string, token: string, expiresAt: string, guest: boolean}} Buyer */

// In localStorage, so that every tab is the same buyer with the same cart.
const SLOT = 'stockade.buyer';

/** @returns {Buyer | undefined} */
export const currentBuyer = () => JSON.parse(localStorage.getItem(SLOT) ?? 'null') ?? undefined;

/** Outside sandbox mode there are no guests: only a buyer whom the shop has signed in can buy. */
export const canBuy = () => shop.sandbox || currentBuyer() !== undefined;

export function signOut() {
  localStorage.removeItem(SLOT);
  redraw();
}

/** @returns {boolean} whether there was an expired buyer to forget */
export function forgetExpiredBuyer() {
  const buyer = currentBuyer();
  const expired = buyer !== undefined && Date.parse(buyer.expiresAt) <= now();
  if (expired) signOut();
  return expired;
}

/** @param {() => void} listener called when another tab has changed who the buyer is */
export function onBuyerChange(listener) {
  addEventListener('storage', (event) => event.key === SLOT && listener());
}

/**
 * The buyer. A guest is made at the first need, so that looking costs the shop nothing.
 * @returns {Promise<Buyer>}
 */
export async function requireBuyer() {
  const known = currentBuyer();
  if (known) return known;
  if (!shop.sandbox) throw new Problem({ code: 'UNAUTHENTICATED', status: 401 });
  const guest = await persistently(() => send('POST', '/api/guests'));
  // Another tab may have made one meanwhile.
  return currentBuyer() ?? remember({ ...guest, guest: true });
}

/**
 * Whose token it is.
 * @param {string} token
 * @returns {Promise<Buyer>}
 */
export async function buyerOf(token) {
  if (!/^[\w-]+\.[\w-]+\.[\w-]+$/.test(token)) throw new Problem({ code: 'UNAUTHENTICATED', status: 401 });
  // The gateway vouches for the token before its claims are read. It asks nothing of Redis here.
  await get('/api/orders?limit=1', { token });
  const payload = atob(token.split('.')[1].replaceAll('-', '+').replaceAll('_', '/'));
  const { sub, exp } = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
  return { buyerId: sub, token, expiresAt: new Date(exp * 1000).toISOString(), guest: false };
}

/** @param {Buyer} buyer */
export function remember(buyer) {
  localStorage.setItem(SLOT, JSON.stringify(buyer));
  return buyer;
}

/**
 * Runs a request with a buyer's token, and forgets the token if the gateway no longer takes it.
 * @template T
 * @param {Buyer} buyer
 * @param {(token: string) => Promise<T>} request
 */
export async function as(buyer, request) {
  try {
    return await request(buyer.token);
  } catch (error) {
    if (error instanceof Problem && error.status === 401 && currentBuyer()?.token === buyer.token) signOut();
    throw error;
  }
}

/** @param {string} url */
export const getMine = async (url) => as(await requireBuyer(), (token) => get(url, { token }));

/**
 * Every change that a buyer can make is safe to repeat, so it is repeated until it is answered.
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 */
export const changeMine = async (method, url, call) =>
  as(await requireBuyer(), (token) => persistently(() => send(method, url, { ...call, token })));
