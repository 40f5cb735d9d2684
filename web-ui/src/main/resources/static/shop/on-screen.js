// Each product as it was last drawn. A refusal's message follows that, and an order carries its price.

import { here } from '../lib/history.js';

/** @import {Product, Sale} from '../lib/types.js' */
/** @typedef {{product: Product, sale: Sale}} Offer */

/** A price that changed less long ago than this changed under a finger on its way to the button. */
const TIME_TO_NOTICE_MS = 1500;

/** @type {Map<string, Offer & {page: string, earlierPrice?: number, changedAt?: number}>} */
const drawn = new Map();

/** @param {Offer} offer */
export function noteDrawn({ product, sale }) {
  const last = onScreen(product.sku);
  const repriced = last && last.product.price !== product.price;
  const change = repriced && { earlierPrice: last.product.price, changedAt: performance.now() };
  drawn.set(product.sku, { ...last, ...change, product, sale, page: here() });
}

/** @param {string} sku on this page or an earlier one */
export const lastDrawn = (sku) => drawn.get(sku);

/** @param {string} sku */
export function onScreen(sku) {
  const offer = drawn.get(sku);
  return offer?.page === here() ? offer : undefined;
}

/** @param {{sku: string, price: number, quantity: number}[]} lines their total, at the prices that the buyer has had time to read */
export const totalSeen = (lines) =>
  lines.reduce((sum, { sku, price, quantity }) => {
    const { earlierPrice = price, changedAt = -Infinity } = onScreen(sku) ?? {};
    return sum + quantity * (performance.now() - changedAt < TIME_TO_NOTICE_MS ? earlierPrice : price);
  }, 0);
