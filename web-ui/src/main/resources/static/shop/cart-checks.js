// Everything that would refuse a cart, all at once and before it is sent.
import { isRefusal, leaveToPoll, path } from '../lib/http.js';
import { poll } from '../lib/live.js';
import { get } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { cart } from './cart.js';
import { openingOf } from './membership.js';
import { readUnits, unitsIn } from './my-orders.js';
import { prepareFor, refreshAfterCheckout, SALE_POLL_MS } from './offer.js';
import { noteDrawn } from './on-screen.js';
import { obstacleTo, overLimit, sentenceOf } from './refusals.js';
import { t } from './text/index.js';

/** @import {CartLine, Product, Sale} from '../lib/types.js' */

const CART_POLL_MS = 30_000;
const MOST_LINES_WATCHED = 20;

/**
 * Keeps the cart and its sales current, and gives the function that checks its lines. A waiting crowd's polls go to
 * what the gateway has in memory, and the cart is read again when that shows a difference.
 * @param {AbortSignal} signal
 */
export async function followCart(signal) {
  /** @type {Map<string, Sale>} */
  const sales = new Map();

  async function readSales() {
    const ids = new Set(cart.value.lines.flatMap((line) => line.sale ?? []));
    await Promise.all(
      [...ids].map(async (id) => {
        /** @type {Sale} */
        const sale = await get(path`/api/sales/${id}`);
        sales.set(id, sale);
        prepareFor(sale);
        if (sale.limitPerBuyer && !unitsIn(id)) await readUnits(id);
      }),
    );
    redraw();
  }

  async function refresh() {
    const outdated = await Promise.all(cart.value.lines.slice(0, MOST_LINES_WATCHED).map(isOutdated));
    if (outdated.includes(true)) await cart.refresh();
    await readSales();
  }

  // The lines that the shop has just accepted are shown even if it cannot be asked again.
  await cart.refresh().catch((error) => {
    if (!error.inconclusive || !cart.value.lines.length) throw error;
  });
  readSales().catch(leaveToPoll);
  poll(signal, SALE_POLL_MS, refresh);
  poll(signal, CART_POLL_MS, () => cart.refresh());
  refreshAfterCheckout(signal, readSales);
  return (/** @type {CartLine[]} */ lines) => check(lines, sales);
}

/** @param {CartLine} line */
async function isOutdated(line) {
  /** @type {Product | undefined} */
  const product = await get(path`/api/products/${line.sku}`).catch((error) => {
    if (!isRefusal(error, 'UNKNOWN_PRODUCT')) throw error;
  });
  /** @param {Partial<Product>} facts */
  const gist = ({ sale, price, state, available = 0 }) =>
    sale ? [sale, price, state, Math.min(available, line.quantity)].join() : '';
  return gist(product ?? {}) !== gist(line);
}

/**
 * @param {CartLine[]} lines
 * @param {Map<string, Sale>} sales
 */
function check(lines, sales) {
  /** @type {Map<string, string>} */
  const problems = new Map();
  /** @type {Map<Sale, number>} */
  const asked = new Map();
  /** @type {Map<Sale, 'UPCOMING' | 'PAUSED'>} */
  const awaited = new Map();
  for (const line of lines) {
    const sale = sales.get(line.sale ?? '');
    if (line.unavailable) problems.set(line.sku, t.withdrawn);
    if (!sale) continue;
    const offer = { product: /** @type {Product} */ (line), sale };
    noteDrawn(offer);
    asked.set(sale, (asked.get(sale) ?? 0) + line.quantity);
    const obstacle = obstacleTo(offer, line.quantity);
    if (sale.waitingRoom && obstacle !== 'CLOSED') problems.set(line.sku, t.soldByQueue);
    else if (obstacle === 'UPCOMING' || obstacle === 'PAUSED') awaited.set(sale, obstacle);
    else if (obstacle) problems.set(line.sku, sentenceOf(offer, obstacle));
  }
  const limits = [...asked].flatMap(([sale, units]) => {
    const message = overLimit(sale, units);
    return message ? [{ ...message, text: t.about(sale.name, message.text) }] : [];
  });
  const mustEdit = problems.size > 0 || limits.length > 0;
  const [waitingFor] = awaited.values();
  // In a cart from several sales, say which lines hold up the rest.
  for (const line of awaited.size < asked.size ? lines : []) {
    const obstacle = [...awaited].find(([sale]) => sale.id === line.sale)?.[1];
    if (obstacle && !problems.has(line.sku)) problems.set(line.sku, t.obstacles[obstacle]);
  }
  const upcoming = [...awaited.keys()].filter((sale) => awaited.get(sale) === 'UPCOMING');
  const [opening] = upcoming.sort((a, b) => Date.parse(openingOf(b) ?? '') - Date.parse(openingOf(a) ?? ''));
  /** @type {string | undefined} */
  const reason = mustEdit ? t.changeCartFirst : waitingFor && t.cannotBuy[waitingFor];
  return { problems, limits, opening, reason };
}
