import { onward } from '../lib/app.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, path } from '../lib/http.js';
import { announce } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { redraw } from '../lib/screen.js';
import { ask, backLink } from '../lib/widgets.js';
import { Form, Mistake } from '../lib/form.js';
import { Grid } from './grid.js';
import { description, identifier, text } from './inputs.js';
import { change, read } from './operator.js';
import { pageHead, saleChoices } from './parts.js';
import { PictureField } from './picture-field.js';
import { mayBeFree } from './product-form.js';
import { t } from './text/index.js';

/** @import {Listing, StockedProduct} from '../lib/types.js' */

const MOST_PICTURES = 50;
/** No sale's id starts like this. */
const AS_THEY_ARE = '*';

/** @type {Record<string, (sku: string) => string>} */
const REFUSALS = t.listing.refusals;

/**
 * Creates a listing or, given an id, edits one, together with its products. All of it is saved or none.
 * @type {import('../lib/app.js').Page}
 */
export async function listingForm({ id, query }) {
  /** @type {Listing<StockedProduct> | undefined} */
  const stored = id ? await read(path`/listings/${id}`) : undefined;
  const sales = [...new Set(stored?.variants.map(({ sale }) => sale) ?? [query.get('sale')])];
  const choices = await saleChoices(t.noSale, sales[0] ?? null);
  if (sales.length > 1) choices.unshift([AS_THEY_ARE, t.listing.severalSales]);
  const pictures = new PictureField('picture', t.pictures.title, stored?.pictures, MOST_PICTURES);
  const grid = new Grid(stored);
  let typedId = stored?.id ?? '';

  const form = new Form(async (fields) => {
    const goOn = onward();
    const name = fields.required('name', text);
    const listingId = id || fields.required('id', identifier);
    const sale = fields.optional('sale', String);
    const words = fields.optional('description', description);
    const { options, variants, deleted } = grid.read(fields, listingId);
    const json = {
      version: stored?.gridVersion,
      listing: { name, description: words, options, pictures: await pictures.read(fields) },
      variants: variants.map(({ product, ...variant }) => ({
        ...variant,
        imageUrl: product?.imageUrl,
        sale: sale === AS_THEY_ARE ? product?.sale : sale,
      })),
    };
    if (variants.some(({ price, product }) => price === 0 && product?.price !== 0) && !(await mayBeFree())) return;
    if (deleted.length && !(await mayDelete(deleted))) return;
    await change('PUT', path`/listings/${listingId}/grid`, { json }).catch((error) => {
      throw isRefusal(error, ...Object.keys(REFUSALS)) && error.sku
        ? new Mistake(REFUSALS[error.code](error.sku))
        : error;
    });
    if (!goOn(path`#/listings/${listingId}`)) announce({ text: t.saved(name) });
  });

  /** @param {{target: HTMLInputElement}} event the grid suggests SKUs that start with the id */
  function followId({ target }) {
    if (target.name === 'id') typedId = target.value.trim();
    redraw();
  }

  const title = stored ? t.listing.edit : t.listing.new;
  const back = stored ? path`#/listings/${id}` : '#/listings';
  const view = () =>
    html`${backLink(back, stored?.name ?? t.listing.all)}
      ${pageHead(title, stored ? t.editProductIntro : t.listing.intro)}
      <form class="card fields roomy" novalidate @submit=${form.submit} @input=${followId}>
        ${form.field('name', t.name, { value: stored?.name })}
        ${stored ? nothing : form.field('id', t.listing.id, { hint: t.idHint })}
        ${form.field('sale', t.sale, { choices, value: sales.length > 1 ? AS_THEY_ARE : (sales[0] ?? ''), hint: t.saleHint })}
        ${form.field('description', t.description, { type: 'lines', value: stored?.description, hint: t.descriptionHint, wide: true })}
        ${pictures.view(form)} ${grid.view(form, typedId)} ${form.buttons(stored ? t.save : t.listing.create, back)}
      </form>`;
  return { title, view };
}

/** @param {StockedProduct[]} products */
const mayDelete = (products) =>
  ask({
    title: t.listing.deleteVariants,
    body: html`<p>${t.listing.deleteVariantsHint}</p>
      <ul>
        ${products.map((product) => html`<li><code>${product.sku}</code> ${fullName(product)}</li>`)}
      </ul>`,
    yes: t.listing.deleteAndSave,
    no: t.goBack,
  });
