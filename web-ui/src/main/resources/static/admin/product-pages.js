import { go } from '../lib/app.js';
import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { announce } from '../lib/notices.js';
import { exactlyOnce } from '../lib/retry.js';
import { backLink } from '../lib/widgets.js';
import { Form } from './form.js';
import { identifier, MAX_STOCK, text, wholeNumber } from './inputs.js';
import { change, read, readList } from './operator.js';
import {
  figure,
  orderLink,
  pagedTable,
  pageHead,
  productColumns,
  saleChoices,
  saleLink,
  stockFigures,
  who,
} from './parts.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {StockedProduct} from '../lib/types.js' */
/** @import {Column} from './parts.js' */
/** @typedef {{kind: keyof typeof t.movementKinds, quantity: number, at: string, orderId?: string, reason?: string, actor?: string}} Movement */

const STOCK_POLL_MS = 3000;

/** @type {Column<Movement>[]} */
const MOVEMENT_COLUMNS = [
  [t.movement, ({ kind }) => html`<b>${t.movementKinds[kind] ?? kind}</b>`],
  [t.units, ({ kind, quantity }) => (kind === 'ADJUSTED' && quantity > 0 ? '+' : '') + formatCount(quantity), 'number'],
  [t.cause, ({ orderId, reason }) => (orderId ? orderLink(orderId) : reason)],
  [t.by, ({ actor }) => who(actor), 'nowrap'],
  [t.when, ({ at }) => formatExactTime(at)],
];

/** @type {Page} */
export async function productsPage({ query }) {
  const sale = query.get('sale');
  const [products, choices] = await Promise.all([readList('/products', { sale }), saleChoices(t.allProducts, sale)]);
  const search = new Form(async (fields) => {
    const sku = fields.optional('sku', identifier);
    if (sku) await read(path`/products/${sku}`);
    go(sku ? path`#/products/${sku}` : withQuery('#/products', { sale: fields.optional('sale', String) }));
  });
  const [first, ...rest] = productColumns;
  /** @type {Column<StockedProduct>[]} */
  const columns = [first, [t.sale, (product) => saleLink(product.sale)], ...rest];
  const create = html`<a class="button primary" href=${withQuery('#/new-product', { sale })}
    >${icon('plus')}${t.newProduct}</a
  >`;
  const view = () =>
    html`${pageHead(t.products, t.productsIntro, create)}
      <form class="filters" role="search" novalidate @submit=${search.submit}>
        ${search.field('sale', t.sale, { choices, value: sale ?? '' })} ${search.field('sku', t.sku)}
        ${search.buttons(t.search)}
      </form>
      <div class="card">${pagedTable(products, columns, t.noProducts)}</div>`;
  return { title: t.products, view };
}

/** @type {Page} */
export async function productPage({ id, signal }) {
  const url = path`/products/${id}`;
  /** @type {Remote<StockedProduct>} */
  const product = await Remote.load(() => read(url));
  const movements = await readList(`${url}/movements?newestFirst=true`);
  poll(signal, STOCK_POLL_MS, () => Promise.all([product.refresh(), movements.refresh()]));

  const adjust = new Form(async (fields, form) => {
    const delta = fields.required('direction', Number) * fields.required('units', wholeNumber(1, MAX_STOCK));
    const json = { delta, reason: fields.required('reason', text) };
    product.set(await exactlyOnce([url, json], (headers) => change('POST', `${url}/adjustments`, { json, headers })));
    form.reset();
    announce({ text: t.adjusted(formatCount(product.value.total)) });
    // The adjustment is made, so a failure here must not look like its refusal. The poll catches up.
    movements.refresh().catch(() => {});
  });

  function view() {
    const { sku, name, price, sale, total } = product.value;
    const actions = html`<a class="button" href=${withQuery('#/orders', { sku })}>${t.seeOrders}</a>
      <a class="button" href="#${url}/edit">${t.edit}</a>`;
    return html`${backLink('#/products', t.products)}
      ${pageHead(name, html`<code>${sku}</code> · ${formatMoney(price)} · ${saleLink(sale)}`, actions)}
      <dl class="figures">${stockFigures(product.value)} ${figure(t.totalUnits, formatCount(total))}</dl>
      <div class="panels uneven">
        <form class="card stack" aria-labelledby="adjust" novalidate @submit=${adjust.submit}>
          <h2 id="adjust">${t.adjustStock}</h2>
          ${adjust.field('direction', t.change, {
            choices: [
              ['1', t.addUnits],
              ['-1', t.removeUnits],
            ],
          })}
          ${adjust.field('units', t.units, { keyboard: 'numeric' })}
          ${adjust.field('reason', t.reason, { hint: t.reasonHint })} ${adjust.buttons(t.adjustStock)}
        </form>
        <section class="card stack" aria-labelledby="movements">
          <h2 id="movements">${t.movements}</h2>
          <div>${pagedTable(movements, MOVEMENT_COLUMNS, t.noMovements)}</div>
        </section>
      </div>`;
  }
  return { title: product.value.name, view };
}
