import { formatMoney } from './money.js';
import { common } from './text/index.js';

/**
 * What an order's total is made of, once it has an address.
 * @param {import('./types.js').Order} order
 * @returns {[string, unknown][]}
 */
export const partsOfTotal = ({ subtotal, shipping = 0, tax = 0, taxPercent, taxIncluded }) =>
  subtotal === undefined
    ? []
    : [
        [common.sums.goods, formatMoney(subtotal)],
        [common.sums.shipping, shipping ? formatMoney(shipping) : common.sums.free],
        [(taxIncluded ? common.sums.taxIncluded : common.sums.tax)(taxPercent ?? '0'), taxPercent && formatMoney(tax)],
      ];
