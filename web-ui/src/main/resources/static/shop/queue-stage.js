// What a place in a queue means for its buyer, given the sale, the product and the order as they now are.
import { sentences } from '../lib/language.js';
import { optionsOf } from '../lib/options.js';
import { hasPresale, howDrawn, stateFor } from './membership.js';
import { t } from './text/index.js';

/** @import {Order, Place, Product, Sale} from '../lib/types.js' */
/** @typedef {{place: Place, sale: Sale, product?: Product, order?: Order}} Standing `product` is absent once it has left the sale */
/** @typedef {keyof typeof t.queue.headline} Stage */

/** @type {Record<Stage, import('./status.js').Look>} */
export const LOOKS = {
  BEFORE_DRAW: ['people', 'wait'],
  WAITING: ['people', 'wait'],
  PAUSED: ['pause', 'wait'],
  ADMITTED: ['bolt', 'good'],
  ORDERED: ['check', 'good'],
  ORDER_PENDING_PAYMENT: ['clock', 'wait'],
  ORDER_PAID: ['check', 'good'],
  ORDER_CANCELLED: ['close'],
  ORDER_EXPIRED: ['clock'],
  ORDER_REFUNDED: ['receipt'],
  TURN_RAN_OUT: ['clock'],
  SOLD_OUT: ['close'],
  SALE_CLOSED: ['close'],
  PRODUCT_WITHDRAWN: ['close'],
  REMOVED: ['close'],
};

/**
 * @param {Standing} now
 * @returns {Stage}
 */
export function stageOf({ place, sale, product, order }) {
  if (place.state === 'MISSED') return place.reason ?? 'TURN_RAN_OUT';
  if (place.state === 'CLOSED') return place.reason ?? 'SALE_CLOSED';
  if (place.state === 'ORDERED') return order ? `ORDER_${order.status}` : 'ORDERED';
  if (stateFor(sale) === 'CLOSED') return 'SALE_CLOSED';
  if (place.state === 'SOLD_OUT' || (place.position && product?.state === 'SOLD_OUT')) return 'SOLD_OUT';
  if (stateFor(sale) === 'PAUSED') return 'PAUSED';
  return place.state === 'WAITING' && !place.position ? 'BEFORE_DRAW' : place.state;
}

/** @param {Standing} now */
export function obstacleToJoining({ sale, product }) {
  if (stateFor(sale) === 'CLOSED') return t.obstacles.CLOSED;
  if (!product) return t.queue.withdrawn;
  return product.state === 'SOLD_OUT' ? t.obstacles.SOLD_OUT : undefined;
}

/** @param {Standing} now */
export function nextStep(now) {
  const { state, quantity, requested, position = 1, available, unsold } = now.place;
  const stage = stageOf(now);
  // Those ahead may each want several units, so even the best case is no promise.
  if (stage === 'WAITING')
    return t.queue.chances[position <= available ? 'good' : position <= unsold ? 'fair' : 'slim'];
  if (stage === 'SOLD_OUT' && optionsOf(now.product ?? {})) return t.queue.choiceSoldOut;
  if (stage === 'BEFORE_DRAW' && hasPresale(now.sale)) return howDrawn(now.sale);
  const step = t.queue.nextStep[stage];
  if (stage === 'ADMITTED' && quantity < requested) return sentences(t.queue.fewerThanAsked(quantity, requested), step);
  return state === 'MISSED' ? sentences(step, obstacleToJoining(now) ?? t.queue.mayRejoin) : step;
}
