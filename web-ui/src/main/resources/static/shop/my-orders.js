// What the storefront knows of the buyer's orders. The unpaid ones are kept in the browser, to be shown in an outage too.
import { secondsUntil } from '../lib/clock.js';
import { path } from '../lib/http.js';
import { redraw } from '../lib/screen.js';
import { currentBuyer, getMine, keptForBuyer } from './session.js';

/** @import {Order} from '../lib/types.js' */
/** @typedef {{ordered: number, unpaid: number}} Units */

const MOST_KEPT = 10;

const kept = keptForBuyer('unpaid', /** @type {Order[]} */ ([]));
let version = 0;
/** @type {Order | undefined} */
let latest;
/** @type {Map<string, Units>} */
const unitsBySale = new Map();

/** @param {Order} order */
export const isUnpaid = (order) => order.status === 'PENDING_PAYMENT';

/** Newest first. */
export const unpaidOrders = () => kept.read().filter((order) => secondsUntil(order.expiresAt) > 0);

/** @param {string} id */
export const knownOrder = (id) =>
  [latest, ...kept.read()].find((order) => order?.id === id && order.buyerId === currentBuyer()?.buyerId);

/** @param {Order} order as the shop has just given it */
export function learnOrder(order) {
  if (order.buyerId !== currentBuyer()?.buyerId) return;
  version++;
  latest = order;
  const others = kept.read().filter((other) => other.id !== order.id);
  const all = isUnpaid(order) ? [order, ...others] : others;
  kept.write(all.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)).slice(0, MOST_KEPT));
  redraw();
}

export async function refreshUnpaid() {
  const buyer = currentBuyer();
  const asked = ++version;
  if (!buyer) return;
  const { items } = await getMine(`/api/orders?status=PENDING_PAYMENT&limit=${MOST_KEPT}`);
  if (asked === version) kept.write(items, buyer);
  redraw();
}

/** @param {string} sale what counts towards its limit, if this page has asked */
export const unitsIn = (sale) => unitsBySale.get(sale);

/** @param {string} sale */
export async function readUnits(sale) {
  unitsBySale.set(sale, await getMine(path`/api/orders/units/${sale}`));
  redraw();
}

export const refreshUnits = () => Promise.all([...unitsBySale.keys()].map(readUnits));

export const forgetUnits = () => unitsBySale.clear();
