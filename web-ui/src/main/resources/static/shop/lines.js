import { html, nothing } from '../lib/html.js';
import { path, send } from '../lib/http.js';
import { formatMoney } from '../lib/money.js';
import { optionsOf } from '../lib/options.js';
import { redraw } from '../lib/screen.js';
import { picture } from '../lib/widgets.js';

/** @import {Line} from '../lib/types.js' */

/** @type {Map<string, string | undefined>} */
const pictures = new Map();

/** @param {string} sku an order's lines carry no picture, so it is looked up, once; a withdrawn product has none */
export function pictureOf(sku) {
  if (!pictures.has(sku)) {
    pictures.set(sku, undefined);
    send('GET', path`/api/products/${sku}`)
      .then((product) => pictures.set(sku, product.imageUrl))
      .then(redraw, () => {});
  }
  return picture(pictures.get(sku));
}

/**
 * A line of a cart or an order.
 * @param {Line} line
 * @param {unknown} image
 * @param {unknown} details
 */
export const lineItem = (line, image, details) =>
  html`<li class="line">
    ${image}
    <div>
      <a href=${path`#/products/${line.sku}`}>${line.name}</a>
      ${optionsOf(line) ? html`<p class="small">${optionsOf(line)}</p>` : nothing} ${details}
    </div>
    <p class="amount">${line.quantity ? formatMoney(line.price * line.quantity) : nothing}</p>
  </li>`;
