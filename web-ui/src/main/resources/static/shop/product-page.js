import { reopenPage } from '../lib/app.js';
import { html } from '../lib/html.js';
import { path } from '../lib/http.js';
import { Remote } from '../lib/live.js';
import { get } from '../lib/retry.js';
import { backLink } from '../lib/widgets.js';
import { byInterest } from './front-page.js';
import { keepCurrent } from './offer.js';
import { lastDrawn } from './on-screen.js';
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
  const shown = listing ? await readListing(listing) : new Remote(alone(product), () => read().then(alone));
  return offerPage(shown, sale, signal, options);
}

/** @type {Page} */
export async function listingPage({ id, signal }) {
  const listing = await readListing(id);
  const { variants } = listing.value;
  // Its variants may be in several sales. A buyer who comes from the page of one stays in that one.
  const cameFrom = variants.find(({ sku, sale }) => lastDrawn(sku)?.sale.id === sale)?.sale;
  const ids = [...new Set(variants.map(({ sale }) => sale))].slice(0, MOST_SALES);
  const best = async () => byInterest(await Promise.all(ids.map((sale) => get(path`/api/sales/${sale}`))))[0].id;
  return offerPage(listing, cameFrom ?? (ids.length > 1 ? await best() : ids[0]), signal);
}

/**
 * @param {string} id
 * @returns {Promise<Remote<Listing>>}
 */
const readListing = (id) => Remote.load(() => get(path`/api/listings/${id}`));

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
