import { path } from '../lib/http.js';
import { Remote } from '../lib/live.js';
import { exactlyOnce } from '../lib/retry.js';
import { changeMine, currentBuyer, getMine } from './session.js';

/** @import {Cart} from '../lib/types.js' */

/** @type {Cart} */
const EMPTY = { version: '', lines: [], total: 0 };

/** @type {Remote<Cart>} */
export const cart = new Remote(EMPTY, async () => (currentBuyer() ? getMine('/api/cart') : EMPTY));

export const unitsInCart = () => (currentBuyer() ? cart.value.lines.reduce((sum, line) => sum + line.quantity, 0) : 0);

/**
 * @param {string} sku
 * @param {number} quantity
 */
export async function addToCart(sku, quantity) {
  const json = { sku, quantity };
  cart.set(await exactlyOnce(['cart', json], (headers) => changeMine('POST', '/api/cart/lines', { json, headers })));
}

/**
 * @param {string} sku
 * @param {number} quantity 0 removes the line
 */
export async function setQuantity(sku, quantity) {
  const url = path`/api/cart/lines/${sku}`;
  cart.set(await (quantity ? changeMine('PUT', url, { json: { quantity } }) : changeMine('DELETE', url)));
}
