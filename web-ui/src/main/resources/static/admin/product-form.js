import { onward } from '../lib/app.js';
import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { formatMoney, toDecimal } from '../lib/money.js';
import { announce } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { ask, backLink } from '../lib/widgets.js';
import { create, openForEditing } from './editing.js';
import { Form } from '../lib/form.js';
import { examplePrice, identifier, MAX_STOCK, price, text, wholeNumber } from './inputs.js';
import { pageHead, saleChoices } from './parts.js';
import { PictureField } from './picture-field.js';
import { t } from './text/index.js';

/** @import {StockedProduct} from '../lib/types.js' */

/**
 * Creates a product or, given a SKU, edits one. Stock is set only at creation.
 * @type {import('../lib/app.js').Page}
 */
export async function productForm({ id, query }) {
  const editing = id ? await openForEditing(path`/products/${id}`) : undefined;
  /** @type {Partial<StockedProduct>} */
  const product = editing?.value ?? { sale: query.get('sale') };
  const choices = await saleChoices(t.noSale, product.sale ?? null);

  const image = new PictureField('imageUrl', t.picture, product.imageUrl);

  const form = new Form(async (fields) => {
    const goOn = onward();
    const name = fields.required('name', text);
    const url = path`/products/${id || fields.required('sku', identifier)}`;
    const details = {
      name,
      price: fields.required('price', price),
      sale: fields.optional('sale', String),
      imageUrl: (await image.read(fields))[0] ?? null,
    };
    const total = editing ? undefined : fields.required('total', wholeNumber(0, MAX_STOCK));
    if (details.price === 0 && product.price !== 0 && !(await mayBeFree())) return;
    await (editing ? editing.save(details) : create(url, { ...details, total }));
    if (!goOn(`#${url}`)) announce({ text: t.saved(name) });
  });

  const title = editing ? t.editProduct : t.newProduct;
  const back = editing ? path`#/products/${id}` : '#/products';
  const typedPrice = product.price === undefined ? '' : toDecimal(product.price, shop.currencyDecimals);
  const view = () =>
    html`${backLink(back, product.name ?? t.products)}
      ${pageHead(title, editing ? t.editProductIntro : t.newProductIntro)}
      <form class="card fields" novalidate @submit=${form.submit}>
        ${form.field('name', t.name, { value: product.name, wide: !!editing })}
        ${editing ? nothing : form.field('sku', t.sku, { hint: t.idHint })}
        ${form.field('price', t.priceIn(shop.currency), { value: typedPrice, keyboard: 'decimal', hint: t.forExample(examplePrice()) })}
        ${form.field('sale', t.sale, { choices, value: product.sale ?? '', hint: t.saleHint })}
        ${editing ? nothing : form.field('total', t.unitsInStock, { keyboard: 'numeric' })} ${image.view(form)}
        ${form.buttons(editing ? t.save : t.createProduct, back)}
      </form>`;
  return { title, view };
}

export const mayBeFree = () =>
  ask({
    title: t.free.question(formatMoney(0)),
    body: html`<p>${t.free.consequence}</p>`,
    yes: t.free.yes,
    no: t.goBack,
  });
