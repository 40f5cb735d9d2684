// Which sale the front page shows.
import { withQuery } from '../lib/http.js';
import { get } from '../lib/retry.js';

/** @import {PagedList} from '../lib/live.js' */
/** @import {Sale} from '../lib/types.js' */

const BY_INTEREST = ['OPEN', 'PAUSED', 'UPCOMING', 'CLOSED'];
const MOST_PAGES = 20;
const MOST_TRIED = 10;

/** @param {Sale[]} sales */
export const byInterest = (sales) =>
  [...sales].sort((a, b) => BY_INTEREST.indexOf(a.state) - BY_INTEREST.indexOf(b.state));

/** @param {Sale} sale */
export const isOver = (sale) => sale.state === 'CLOSED';

/**
 * The one of most interest. One that has no products yet comes after every other that has not ended.
 * @param {PagedList<Sale>} sales
 * @returns {Promise<string | undefined>}
 */
export async function frontSale(sales) {
  // Years of finished sales must not hide today's.
  for (let page = 1; page < MOST_PAGES && sales.next && sales.items.every(isOver); page++) await sales.more();
  const ranked = byInterest(sales.items);
  const current = ranked.filter((sale) => !isOver(sale));
  for (const { id } of current.length > 1 ? current.slice(0, MOST_TRIED) : []) {
    if ((await get(withQuery('/api/products', { sale: id, limit: 1 }))).items.length) return id;
  }
  return ranked[0]?.id;
}
