// What a sale's page shows of each listing, and of each product that is in none.
import { html } from '../lib/html.js';
import { path } from '../lib/http.js';
import { picture } from '../lib/widgets.js';
import { buyButtons, stockNote } from './offer.js';
import { priceOf, stockOf } from './picker.js';
import { t } from './text/index.js';

/** @import {Listing, Product, Sale} from '../lib/types.js' */

/** @type {Map<string, string>} */
const saleByListing = new Map();

/** @param {string} listing the sale on whose page it was last seen */
export const saleOfCard = (listing) => saleByListing.get(listing);

/**
 * @param {Product} product
 * @param {Sale} sale
 */
export const productCard = (product, sale) =>
  card(path`#/products/${product.sku}`, product.name, product.imageUrl, [product], buyButtons(product, sale, 1));

/**
 * One with options is bought from its own page, where they are named.
 * @param {Listing} listing
 * @param {Sale} sale
 */
export function listingCard({ id, name, pictures, options, variants }, sale) {
  const href = path`#/listings/${id}`;
  const [first] = variants;
  saleByListing.set(id, sale.id);
  const way = options.length
    ? html`<div class="buy">
        <a class="button primary" href=${href} aria-describedby="name-${first.sku}">${t.chooseOptions}</a>
      </div>`
    : buyButtons(first, sale, 1);
  return card(href, name, pictures[0] ?? first.imageUrl, variants, way);
}

/**
 * @param {string} href
 * @param {string} name
 * @param {string | undefined} imageUrl
 * @param {Product[]} variants
 * @param {unknown} way to buy it
 */
function card(href, name, imageUrl, variants, way) {
  const stock = stockOf(variants);
  return html`<article class="product ${stock.state === 'SOLD_OUT' ? 'gone' : ''}">
    <a href=${href}>
      ${picture(imageUrl, '(max-width: 40rem) 50vw, 17rem')}
      <h3 id="name-${variants[0].sku}">${name}</h3>
    </a>
    <div class="terms">
      <p class="price">${priceOf(variants)}</p>
      ${stockNote(stock)}
    </div>
    ${way}
  </article>`;
}
