import { reopenPage } from '../lib/app.js';
import { html } from '../lib/html.js';
import { path } from '../lib/http.js';
import { Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { get } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { backLink, picture } from '../lib/widgets.js';
import { buyButtons, keepCurrent, MOST_PER_LINE, stepper, stockNote } from './offer.js';
import { countdown, rules } from './sale-page.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Product, Sale} from '../lib/types.js' */

/** @type {Page} */
export async function productPage({ id, signal }) {
  /** @type {Remote<Product>} */
  const listed = await Remote.load(() => get(path`/api/products/${id}`));
  /** @type {Remote<Sale>} */
  const sale = await Remote.load(() => get(path`/api/sales/${listed.value.sale}`));
  async function refresh() {
    await listed.refresh();
    if (listed.value.sale !== sale.value.id && !signal.aborted) reopenPage();
  }
  const feed = keepCurrent(sale, { refresh }, signal);
  let quantity = 1;

  /** @param {number} chosen */
  function choose(chosen) {
    quantity = chosen;
    redraw();
  }

  function view() {
    const product = feed.current(listed.value);
    // Those who queue wait for units that may come back.
    const most = Math.min(
      sale.value.waitingRoom ? Infinity : product.available,
      sale.value.limitPerBuyer ?? Infinity,
      MOST_PER_LINE,
    );
    return html`${backLink(path`#/sales/${sale.value.id}`, sale.value.name)}
      <article class="showcase">
        ${picture(product.imageUrl)}
        <div class="stack">
          <h1 id="name-${product.sku}">${product.name}</h1>
          <div class="terms">
            <p class="price">${formatMoney(product.price)}</p>
            ${stockNote(product)}
          </div>
          ${countdown(sale.value)}
          <div class="terms">
            ${stepper(quantity, most, choose)}
            <p class="muted">${t.subtotal(formatMoney(product.price * quantity))}</p>
          </div>
          ${buyButtons(product, sale.value, quantity)} ${rules(sale.value)}
        </div>
      </article>`;
  }
  return { title: listed.value.name, view };
}
