import { read, signedIn } from '../admin/operator.js';
import { html } from '../lib/html.js';
import { path } from '../lib/http.js';
import { callout, emptyState } from '../lib/widgets.js';
import { alone, showcase } from './showcase.js';
import { t } from './text/index.js';

/** @import {Listing, Product, StockedProduct} from '../lib/types.js' */

/**
 * Shows the operator a draft as buyers will see it. The console opens it in a tab that inherits the token.
 * @param {'listings' | 'products'} kind
 * @param {import('../lib/app.js').Visit} visit
 * @returns {Promise<import('../lib/app.js').View>}
 */
export async function previewPage(kind, { id }) {
  if (!signedIn()) {
    const toConsole = html`<a class="button" href="/admin">${t.preview.toConsole}</a>`;
    return {
      title: t.preview.title,
      view: () => emptyState(html`<h1>${t.preview.title}</h1>`, t.preview.forStaff, toConsole),
    };
  }
  const stored = await read(path`/${kind}/${id}`);
  /** @type {Listing} */
  const listing =
    kind === 'listings' ? { ...stored, variants: stored.variants.map(asOffered) } : alone(asOffered(stored));
  const saleId = listing.variants.find(({ sale }) => sale)?.sale;
  const sale = saleId ? await read(path`/sales/${saleId}`) : undefined;
  const draw = showcase();
  return { title: listing.name, view: () => html`${callout('', t.preview.notice)} ${draw(listing, sale, false)}` };
}

/**
 * @param {StockedProduct} product
 * @returns {Product}
 */
const asOffered = (product) => ({
  ...product,
  sale: product.sale ?? '',
  state: product.available ? 'IN_STOCK' : product.held ? 'ALL_HELD' : 'SOLD_OUT',
});
