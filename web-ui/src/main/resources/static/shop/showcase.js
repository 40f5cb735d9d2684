// A listing or a lone product as a buyer sees it: its pictures, its options, and the way to buy.
import { html, nothing, unsafeHTML } from '../lib/html.js';
import { formatMoney } from '../lib/money.js';
import { redraw } from '../lib/screen.js';
import { picture } from '../lib/widgets.js';
import { buyButtons, MOST_PER_LINE, stepper, stockNote } from './offer.js';
import { Picker, priceOf, stockOf } from './picker.js';
import { presalePanel } from './presale-panel.js';
import { countdown, rules } from './sale-terms.js';
import { t } from './text/index.js';

/** @import {Listing, Product, Sale} from '../lib/types.js' */

/**
 * @param {Product} product
 * @returns {Listing}
 */
export const alone = (product) => ({
  id: product.sku,
  name: product.name,
  pictures: [],
  options: [],
  variants: [product],
});

/** @param {{descriptionHtml?: string}} described */
export const description = ({ descriptionHtml }) =>
  descriptionHtml ? html`<div class="description">${unsafeHTML(descriptionHtml)}</div>` : nothing;

/**
 * @param {Record<string, string>} [chosen] the options to start with
 * @returns {(listing: Listing, sale: Sale | undefined, buyable?: boolean) => unknown}
 */
export function showcase(chosen) {
  let quantity = 1;
  const presale = presalePanel();
  /** @type {string | undefined} */
  let pickedPicture;
  const picker = new Picker(chosen, () => (pickedPicture = undefined));

  /** @param {number} wanted */
  function chooseQuantity(wanted) {
    quantity = wanted;
    redraw();
  }

  /**
   * Shows the picture that the buyer picked, or else that of what they have chosen so far.
   * @param {Listing} listing
   * @param {Product[]} matching
   */
  function gallery({ pictures, variants }, matching) {
    const all = [...new Set([...pictures, ...variants.flatMap(({ imageUrl }) => imageUrl ?? [])])];
    const ofChoice = matching.length < variants.length ? matching[0]?.imageUrl : undefined;
    const shown = all.find((url) => url === (pickedPicture ?? ofChoice)) ?? all[0];
    /** @type {(url: string, index: number) => unknown} */
    const thumbnail = (url, index) =>
      html`<button
        aria-label=${t.pictureNumber(index + 1)}
        aria-pressed=${url === shown}
        @click=${() => {
          pickedPicture = url;
          redraw();
        }}
      >
        ${picture(url)}
      </button>`;
    return html`<div class="gallery">
      ${picture(shown, '(max-width: 48rem) 100vw, 34rem')}
      ${all.length > 1 ? html`<div class="thumbnails">${all.map(thumbnail)}</div>` : nothing}
    </div>`;
  }

  return (listing, sale, buyable = true) => {
    const { matching, open, product } = picker.standing(listing);
    const priced = matching.length ? matching : listing.variants;
    // Those who queue wait for units that may come back.
    const inStock = sale?.waitingRoom || !product ? Infinity : product.available;
    const most = Math.min(inStock, sale?.limitPerBuyer ?? Infinity, MOST_PER_LINE);
    const obstacle = open !== undefined ? t.choose(open) : product ? t.buyNow : t.notOffered;
    return html`<article class="showcase">
      ${gallery(listing, matching)}
      <div class="stack">
        <h1 id="name-${product?.sku}">${listing.name}</h1>
        <div class="terms">
          <p class="price">${priced.length ? priceOf(priced) : nothing}</p>
          ${matching.length ? stockNote(stockOf(matching)) : nothing}
        </div>
        ${sale ? countdown(sale) : nothing} ${picker.view(listing)}
        <div class="terms">
          ${stepper(quantity, most, chooseQuantity)}
          <p class="muted">${product ? t.subtotal(formatMoney(product.price * quantity)) : nothing}</p>
        </div>
        ${product && sale && buyable ? buyButtons(product, sale, quantity) : html`<div class="buy"><button class="button primary" aria-disabled="true">${obstacle}</button></div>`}
        ${sale && buyable ? presale(sale) : nothing} ${sale ? rules(sale) : nothing} ${description(listing)}
      </div>
    </article>`;
  };
}
