import { leaveToPoll, path } from '../lib/http.js';
import { Remote } from '../lib/live.js';
import { announce, dismissNotice, warnOf } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { Outbox } from '../lib/outbox.js';
import { changeMine, currentBuyer, getMine, notSignedIn, otherTabs } from './session.js';
import { t } from './text/index.js';

/** @import {Cart} from '../lib/types.js' */
/** @typedef {{kind: 'add' | 'set', sku: string, quantity: number, buyerId?: string}} CartChange */

/** @type {Cart} */
export const EMPTY_CART = { version: '', lines: [], total: 0 };

let inDoubt = false;

/** @type {Remote<Cart>} */
export const cart = new Remote(EMPTY_CART, async () => {
  const read = currentBuyer() ? await getMine('/api/cart') : EMPTY_CART;
  inDoubt = false;
  return read;
});

/** Whether a change has failed, perhaps after it arrived, and the cart has not been read since. */
export const cartIsInDoubt = () => inDoubt;

/** @type {Outbox<CartChange, void>} */
const outbox = new Outbox('cart', deliver);

export const cartIsChanging = () => outbox.changes.length > 0;

/** @param {string} sku */
export const isBeingAdded = (sku) => outbox.changes.some((change) => change.kind === 'add' && change.sku === sku);

/** @param {string} sku */
const quantitiesAskedFor = (sku) => outbox.changes.filter((change) => change.kind === 'set' && change.sku === sku);

/** @param {string} sku how many the cart has once every tap so far is answered, which is what the next tap starts from */
export const quantityOf = (sku) =>
  (quantitiesAskedFor(sku).at(-1) ?? cart.value.lines.find((line) => line.sku === sku))?.quantity ?? 0;

export const unitsInCart = () => cart.value.lines.reduce((sum, line) => sum + quantityOf(line.sku), 0);

/**
 * @param {CartChange['kind']} kind
 * @param {string} sku
 * @param {number} quantity setting 0 removes the line
 */
export function changeCart(kind, sku, quantity) {
  dismissNotice();
  outbox.send({ kind, sku, quantity, buyerId: currentBuyer()?.buyerId }).catch(failed);
}

export const resumeCartChanges = () => outbox.resume().forEach(({ answer }) => answer.catch(failed));

/** @param {unknown} error */
function failed(error) {
  warnOf(error);
  inDoubt = true;
  cart.refresh().catch(leaveToPoll);
}

/**
 * @param {CartChange} change
 * @param {Record<string, string>} headers
 */
async function deliver({ kind, sku, quantity, buyerId }, headers) {
  if (buyerId && buyerId !== currentBuyer()?.buyerId) throw notSignedIn();
  if (kind === 'add') {
    cart.set(await changeMine('POST', '/api/cart/lines', { json: { sku, quantity }, headers }));
    const line = cart.value.lines.find((candidate) => candidate.sku === sku);
    if (line) announce({ text: t.added(fullName(line), line.quantity), link: { href: '#/cart', label: t.viewCart } });
  } else if (quantitiesAskedFor(sku).length === 1) {
    const url = path`/api/cart/lines/${sku}`;
    cart.set(await (quantity ? changeMine('PUT', url, { json: { quantity } }) : changeMine('DELETE', url)));
  }
  otherTabs.postMessage('cart');
}
