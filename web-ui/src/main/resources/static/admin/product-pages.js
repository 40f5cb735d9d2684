import { go } from '../lib/app.js';
import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatChange, formatCount, sentences } from '../lib/language.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { announce } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { backLink, callout } from '../lib/widgets.js';
import { adjustments } from './adjustments.js';
import { deleteButton } from './deletion.js';
import { exportButton } from './download.js';
import { Form, Mistake } from '../lib/form.js';
import { MAX_STOCK, text, wholeNumber } from './inputs.js';
import { read, readList } from './operator.js';
import { may } from './roles.js';
import {
  catalogTabs,
  figure,
  orderLink,
  pagedTable,
  pageHead,
  previewLink,
  productColumns,
  saleChoices,
  saleLink,
  stockFigures,
  who,
} from './parts.js';
import { openSearch } from './search.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {StockedProduct} from '../lib/types.js' */
/** @import {Column} from './parts.js' */
/** @typedef {{kind: keyof typeof t.movementKinds, quantity: number, at: string, orderId?: string, reason?: string, actor?: string}} Movement */

const STOCK_POLL_MS = 3000;

/** @type {Column<Movement>[]} */
const MOVEMENT_COLUMNS = [
  [t.movement, ({ kind }) => html`<b>${t.movementKinds[kind] ?? kind}</b>`],
  [t.units, ({ kind, quantity }) => (kind === 'ADJUSTED' ? formatChange(quantity) : formatCount(quantity)), 'number'],
  [t.cause, ({ orderId, reason }) => (orderId ? orderLink(orderId) : reason)],
  [t.by, ({ actor }) => who(actor), 'nowrap'],
  [t.when, ({ at }) => formatExactTime(at)],
];

/** @type {Page} */
export async function productsPage(visit) {
  const [search, choices] = await Promise.all([
    openSearch(visit, {
      address: '#/products',
      parsers: { search: text, sale: String },
      listFor: (terms) => /** @type {PagedList<StockedProduct>} */ (new PagedList(read, '/products', terms)),
      onFound: (terms, [product, another]) =>
        !another &&
        product?.sku.toLowerCase() === terms.search?.toLowerCase() &&
        product &&
        go(path`#/products/${product.sku}`),
    }),
    saleChoices(t.allProducts, visit.query.get('sale')),
  ]);
  const [first, ...rest] = productColumns;
  /** @type {Column<StockedProduct>[]} */
  const columns = [first, [t.sale, (product) => saleLink(product.sale)], ...rest];
  const create = () =>
    html`${exportButton('products', () => search.apply() && search.terms())}<a
        class="button primary"
        href=${withQuery('#/new-product', { sale: search.terms().sale })}
        >${icon('plus')}${t.newProduct}</a
      >`;
  const view = () =>
    html`${pageHead(t.products, t.productsIntro, create())} ${catalogTabs()}
      ${search.view([
        ['search', t.nameOrSku],
        ['sale', t.sale, { choices }],
      ])}
      <div class="card">
        ${pagedTable(search.list(), columns, search.terms().search ? t.noProductsFound : t.noProducts)}
      </div>`;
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
    const reason = fields.required('reason', text);
    try {
      product.set(await adjustments.send({ sku: product.value.sku, delta, reason }));
    } catch (error) {
      if (!isRefusal(error, 'TOTAL_BELOW_COMMITTED')) throw error;
      product.set(await read(url));
      const { available, held, sold } = product.value;
      throw new Mistake(
        sentences(
          t.tooManyRemoved(formatCount(available)),
          held + sold > 0 && t.othersCommitted(formatCount(held + sold)),
        ),
      );
    }
    form.reset();
    announce({ text: t.adjusted(formatCount(product.value.total)) });
    // The adjustment is made, so a failure here must not look like its refusal. The poll catches up.
    movements.refresh().catch(leaveToPoll);
  });

  function view() {
    const { sku, price, sale, listing, total } = product.value;
    const name = fullName(product.value);
    const actions = html`${may('orders') ? html`<a class="button" href=${withQuery('#/orders', { sku })}>${t.seeOrders}</a>` : nothing}
      ${listing ? html`<a class="button" href=${path`#/listings/${listing}`}>${t.listing.see}</a>` : previewLink(url)}
      ${deleteButton('product', { name, url, then: '#/products' })}
      <a class="button" href="#${url}/edit">${t.edit}</a>`;
    return html`${backLink('#/products', t.products)}
      ${pageHead(name, html`<code>${sku}</code> · ${formatMoney(price)} · ${saleLink(sale)}`, actions)}
      <dl class="figures">${stockFigures(product.value)} ${figure(t.totalUnits, formatCount(total))}</dl>
      <div class="panels uneven">
        <form class="card stack" aria-labelledby="adjust" novalidate @submit=${adjust.submit}>
          <h2 id="adjust">${t.adjustStock}</h2>
          ${adjust.busy ? [] : adjustments.changes.filter((change) => change.sku === sku).map(({ delta }) => callout('', t.stillAdjusting(formatChange(delta))))}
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
  return { title: fullName(product.value), view };
}
