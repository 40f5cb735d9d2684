// Why something cannot be ordered. Buttons, cart lines and messages all ask here, so that they agree.
import { leaveToPoll } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { messageFor } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { stateFor } from './membership.js';
import { readUnits, unitsIn } from './my-orders.js';
import { onScreen } from './on-screen.js';
import { t } from './text/index.js';

/** @import {Problem} from '../lib/http.js' */
/** @import {Message} from '../lib/notices.js' */
/** @import {Sale} from '../lib/types.js' */
/** @import {Offer} from './on-screen.js' */
/** @typedef {{sku: string, name: string, quantity: number}} Wish */

const OF_THE_OFFER = ['SOLD_OUT', 'SALE_NOT_OPEN', 'SALE_PAUSED', 'SALE_CLOSED'];

/**
 * Of several, the one that waiting would not mend comes first.
 * @param {Offer} offer
 * @param {number} quantity
 */
export function obstacleTo({ product, sale }, quantity) {
  const state = stateFor(sale);
  if (state === 'CLOSED') return state;
  if (product.state !== 'IN_STOCK') return product.state;
  if (quantity > product.available) return 'TOO_FEW';
  return state === 'OPEN' ? undefined : state;
}

/**
 * @param {Offer} offer
 * @param {NonNullable<ReturnType<typeof obstacleTo>>} obstacle
 */
export const sentenceOf = ({ product }, obstacle) =>
  obstacle === 'TOO_FEW' ? t.tooFew(product.available) : t.obstacles[obstacle];

/**
 * Gives only the advice that this buyer can follow.
 * @param {Sale} sale
 * @param {number} asked
 * @returns {Message | undefined}
 */
export function overLimit({ id, limitPerBuyer = Infinity }, asked) {
  const { ordered = 0, unpaid = 0 } = unitsIn(id) ?? {};
  const room = (limitPerBuyer ?? Infinity) - ordered;
  if (asked <= room) return undefined;
  const text = sentences(
    t.overLimit.rule(limitPerBuyer, ordered),
    room > 0 && t.overLimit.fewer(room),
    unpaid && t.overLimit.cancel,
  );
  return { text, link: unpaid ? { href: '#/orders', label: t.myOrders } : undefined };
}

/**
 * Says what happened and then, as far as the page shows the product, how things stand.
 * @param {Problem} problem
 * @param {Wish[]} wishes
 * @returns {Message}
 */
export function explainRefusal(problem, wishes) {
  const wish = wishes.find(({ sku }) => sku.toLowerCase() === problem.sku?.toLowerCase());
  const happened = messageFor(problem);
  if (!wish) return happened;
  /** @param {Message} message */
  const named = (message) => ({ ...message, text: t.about(wish.name, message.text) });
  const saleId = onScreen(wish.sku)?.sale.id;

  /** @type {((offer: Offer) => Message | undefined) | undefined} */
  let standing;
  if (OF_THE_OFFER.includes(problem.code)) {
    standing = (offer) => {
      const obstacle = obstacleTo(offer, wish.quantity);
      return obstacle && { text: sentenceOf(offer, obstacle) };
    };
  } else if (problem.code === 'LIMIT_EXCEEDED' && saleId) {
    readUnits(saleId).catch(leaveToPoll);
    const inSale = wishes.filter(({ sku }) => onScreen(sku)?.sale.id === saleId);
    const asked = inSale.reduce((sum, { quantity }) => sum + quantity, 0);
    standing = ({ sale }) => (unitsIn(saleId) ? overLimit(sale, asked) : happened);
  }
  function follow() {
    const offer = wish && onScreen(wish.sku);
    const message = offer && standing?.(offer);
    return message && named(message);
  }
  return saleId && standing ? { ...named(happened), follow } : named(happened);
}

/** @param {{name: string}[]} lines of an order */
export const nameOf = ([first, ...rest]) =>
  rest.length ? t.andMore(fullName(first), rest.length) : first && fullName(first);
