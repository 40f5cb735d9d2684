import { now } from '../lib/clock.js';
import { isRefusal, Problem, send } from '../lib/http.js';
import { get, untilAnswered } from '../lib/retry.js';
import { shop } from '../lib/shop.js';

/** @import {Call} from '../lib/http.js' */
/** @typedef {{buyerId: string, token: string, expiresAt: string, guest: boolean, email?: string}} Buyer */

// In localStorage, so that every tab is the same buyer with the same cart.
const SLOT = 'stockade.buyer';

/** Set by a sign-out, after which the next person at this browser may be someone else. */
const SIGNED_OUT = 'stockade.signed-out';

const buyerEvents = new EventTarget();
let blocked = false;

/** @returns {Buyer | undefined} */
export const currentBuyer = () => JSON.parse(localStorage.getItem(SLOT) ?? 'null') ?? undefined;

/** Outside sandbox mode there are no guests: only a buyer whom the shop has signed in can buy. */
export const canBuy = () => shop.sandbox || currentBuyer() !== undefined;

/** Whether the shop refused the buyer's latest call for who they are. */
export const isBlocked = () => blocked;

/** Whether buyers sign in from here to buy. A sandbox's guests need not, though its mail lets them. */
export const offersSignIn = () => !!shop.signInUrl || (!!shop.emailSignIn && !shop.sandbox);

export const hasSignedOut = () => localStorage.getItem(SIGNED_OUT) !== null;

export const notSignedIn = () => new Problem({ code: 'UNAUTHENTICATED', status: 401 });

/** For a page of the buyer's own things. Only a sandbox's newcomer is known to have none. */
export function requireSignIn() {
  if (!currentBuyer() && (!shop.sandbox || shop.signInUrl || hasSignedOut())) throw notSignedIn();
}

export function signOut() {
  localStorage.setItem(SIGNED_OUT, 'true');
  localStorage.removeItem(SLOT);
}

function forgetBuyer() {
  localStorage.removeItem(SLOT);
  buyerEvents.dispatchEvent(new Event('change'));
}

/** @returns {boolean} whether there was an expired buyer to forget */
export function forgetExpiredBuyer() {
  const buyer = currentBuyer();
  const expired = buyer !== undefined && Date.parse(buyer.expiresAt) <= now();
  if (expired) localStorage.removeItem(SLOT);
  return expired;
}

/** @param {() => void} listener called when the sign-in has ended, or another tab has changed who the buyer is */
export function onBuyerChange(listener) {
  addEventListener('storage', (event) => event.key === SLOT && listener());
  buyerEvents.addEventListener('change', listener);
}

/**
 * The buyer. A guest is made at the first need, so that looking costs the shop nothing.
 * @returns {Promise<Buyer>}
 */
export async function requireBuyer() {
  const known = currentBuyer();
  if (known) return known;
  if (!shop.sandbox) throw notSignedIn();
  const guest = await untilAnswered(() => send('POST', '/api/guests'));
  // Another tab may have made one meanwhile.
  return currentBuyer() ?? remember({ ...guest, guest: true });
}

/**
 * Whose token it is.
 * @param {string} token
 * @returns {Promise<Buyer>}
 */
export async function buyerOf(token) {
  if (!/^[\w-]+\.[\w-]+\.[\w-]+$/.test(token)) throw notSignedIn();
  // The gateway vouches for the token before its claims are read. It asks nothing of Redis here.
  await get('/api/orders?limit=1', { token });
  const payload = atob(token.split('.')[1].replaceAll('-', '+').replaceAll('_', '/'));
  const { sub, exp } = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
  return { buyerId: sub, token, expiresAt: new Date(exp * 1000).toISOString(), guest: false };
}

/** @param {Buyer} buyer */
export function remember(buyer) {
  localStorage.setItem(SLOT, JSON.stringify(buyer));
  if (!buyer.guest) localStorage.removeItem(SIGNED_OUT);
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
    const answer = await request(buyer.token);
    blocked = false;
    return answer;
  } catch (error) {
    if (isRefusal(error, 'FORBIDDEN')) blocked = true;
    if (isRefusal(error, 'UNAUTHENTICATED') && currentBuyer()?.token === buyer.token) forgetBuyer();
    throw error;
  }
}

/** @param {string} url */
export async function getMine(url) {
  const buyer = currentBuyer();
  if (!buyer) throw notSignedIn();
  return as(buyer, (token) => get(url, { token }));
}

/**
 * Every change that a buyer can make is safe to repeat, so it is repeated until it is answered.
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 */
export const changeMine = async (method, url, call) =>
  as(await requireBuyer(), (token) => untilAnswered(() => send(method, url, { ...call, token })));

/**
 * Something that this browser keeps for each buyer, and shows to no other.
 * @template T
 * @param {string} name
 * @param {T} none
 */
export function keptForBuyer(name, none) {
  const slot = (buyer = currentBuyer()) => `stockade.${name}.${buyer?.buyerId ?? ''}`;
  return {
    /** @type {(buyer?: Buyer) => T} */
    read: (buyer) => JSON.parse(localStorage.getItem(slot(buyer)) ?? 'null') ?? none,
    /** @type {(value: T, buyer?: Buyer) => void} */
    write: (value, buyer) => localStorage.setItem(slot(buyer), JSON.stringify(value ?? null)),
  };
}

/** Carries word that the buyer's cart or orders have changed. */
export const otherTabs = new BroadcastChannel('stockade');
