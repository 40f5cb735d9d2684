import { reopenPage } from '../lib/app.js';
import { html } from '../lib/html.js';
import { isRefusal, path, withQuery } from '../lib/http.js';
import { Remote } from '../lib/live.js';
import { get } from '../lib/retry.js';
import { backLink } from '../lib/widgets.js';
import { saleOfCard } from './cards.js';
import { byInterest } from './front-page.js';
import { keepCurrent } from './offer.js';
import { alone, showcase } from './showcase.js';

/** @import {Page, View} from '../lib/app.js' */
/** @import {Listing, Product, Sale} from '../lib/types.js' */

const MOST_SALES = 10;

/**
 * A product in a listing is shown as that listing, with its options chosen.
 * @type {Page}
 */
export async function productPage({ id, signal }) {
  /** @type {() => Promise<Product>} */
  const read = () => get(path`/api/products/${id}`);
  const product = await read();
  const { listing, sale, options } = product;
  const shown = listing
    ? await Remote.load(() => readListing(listing, sale))
    : new Remote(alone(product), () => read().then(alone));
  return offerPage(shown, sale, signal, options);
}

/**
 * Its variants may be in several sales. A buyer who comes from the page of one stays in that one.
 * @type {Page}
 */
export async function listingPage({ id, signal }) {
  const listing = await readListing(id, saleOfCard(id)).catch((error) =>
    saleOfCard(id) && isRefusal(error, 'UNKNOWN_LISTING') ? readListing(id) : Promise.reject(error),
  );
  const sales = [...new Set(listing.variants.map(({ sale }) => sale))].slice(0, MOST_SALES);
  const best = async () => byInterest(await Promise.all(sales.map((sale) => get(path`/api/sales/${sale}`))))[0].id;
  const sale = sales.length > 1 ? await best() : sales[0];
  return offerPage(new Remote(listing, () => readListing(id, sale)), sale, signal);
}

/**
 * @param {string} id
 * @param {string} [sale]
 * @returns {Promise<Listing>}
 */
const readListing = (id, sale) => get(withQuery(path`/api/listings/${id}`, { sale }));

/**
 * @param {Remote<Listing>} listing
 * @param {string} saleId the page offers the variants of one sale
 * @param {AbortSignal} signal
 * @param {Record<string, string>} [chosen]
 * @returns {Promise<View>}
 */
async function offerPage(listing, saleId, signal, chosen) {
  /** @type {Remote<Sale>} */
  const sale = await Remote.load(() => get(path`/api/sales/${saleId}`));
  const inSale = () => listing.value.variants.filter((variant) => variant.sale === saleId);
  async function refresh() {
    await listing.refresh();
    if (!inSale().length && !signal.aborted) reopenPage();
  }
  const feed = keepCurrent(sale, { refresh }, signal);
  const draw = showcase(chosen);

  const view = () =>
    html`${backLink(path`#/sales/${saleId}`, sale.value.name)}
    ${draw({ ...listing.value, variants: inSale().map((variant) => feed.current(variant)) }, sale.value)}`;
  return { title: listing.value.name, view };
}
