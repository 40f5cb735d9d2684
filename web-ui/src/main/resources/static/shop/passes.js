// The passes that the buyer has earned by solving sales' challenges. They are earned while the buyer looks around.
import { solve } from '../lib/challenge.js';
import { secondsUntil, stateOf } from '../lib/clock.js';
import { isRefusal, leaveToPoll, path, send } from '../lib/http.js';
import { get } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { as, canBuy, keptForBuyer, requireBuyer } from './session.js';

/** @import {Sale} from '../lib/types.js' */
/** @import {Buyer} from './session.js' */

const MOST_KEPT = 20;
/** One that would end during a sale is earned again beforehand. */
const LEAST_SECONDS_LEFT = 86_400;

const passes = keptForBuyer('passes', /** @type {{sale: string, pass: string, expiresAt: string}[]} */ ([]));
/** @type {Map<string, Promise<void>>} */
const earning = new Map();

/** @param {Sale} sale */
export const hasPass = ({ id }) =>
  passes
    .read()
    .some(({ sale, expiresAt }) => sale === id.toLowerCase() && secondsUntil(expiresAt) > LEAST_SECONDS_LEFT);

export const isEarning = () => earning.size > 0;

/** @param {Sale} sale */
export async function earnAhead(sale) {
  if (!sale.challenge || !canBuy() || stateOf(sale) === 'CLOSED' || hasPass(sale)) return;
  await requireBuyer()
    .then((buyer) => earn(buyer, sale.id.toLowerCase()))
    .catch(leaveToPoll);
}

/**
 * Sends a join or an order with the buyer's passes. If a sale wants one that they lack, it is earned and the request is sent again.
 * @template T
 * @param {Buyer} buyer
 * @param {(headers: Record<string, string>) => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function withPasses(buyer, request) {
  const earned = new Set();
  for (;;) {
    const held = passes.read(buyer).map(({ pass }) => pass);
    try {
      return await request(held.length ? { 'Stockade-Pass': held.join() } : {});
    } catch (error) {
      if (!isRefusal(error, 'CHALLENGE_NEEDED') || !error.sku) throw error;
      const sale = (await get(path`/api/products/${error.sku}`)).sale.toLowerCase();
      if (earned.has(sale)) throw error;
      earned.add(sale);
      await earn(buyer, sale);
    }
  }
}

/**
 * Joins the work that is under way, if there is any.
 * @param {Buyer} buyer
 * @param {string} sale in lower case
 */
function earn(buyer, sale) {
  const name = `${sale} ${buyer.buyerId}`;
  const url = path`/api/sales/${sale}/challenge`;
  const work =
    earning.get(name) ??
    as(buyer, async (token) => {
      const solution = await solve(await get(url, { token }));
      const earned = { sale, ...(await send('POST', url, { token, json: { solution } })) };
      passes.write([earned, ...passes.read(buyer).filter((other) => other.sale !== sale)].slice(0, MOST_KEPT), buyer);
    }).finally(() => {
      earning.delete(name);
      redraw();
    });
  earning.set(name, work);
  return work;
}
