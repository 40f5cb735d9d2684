import { html, nothing, repeat } from '../lib/html.js';
import { poll } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { common } from '../lib/text/index.js';
import { backLink, emptyState, picture } from '../lib/widgets.js';
import { cart, setQuantity, unitsInCart } from './cart.js';
import { checkingOut, placeOrder } from './checkout.js';
import { lineItem } from './lines.js';
import { MOST_PER_LINE, stepper } from './offer.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {CartLine} from '../lib/types.js' */

const CART_POLL_MS = 60_000;

/** @type {Page} */
export async function cartPage({ signal }) {
  await cart.refresh();
  poll(signal, CART_POLL_MS, () => cart.refresh());
  const editing = new Activity();

  /** @param {CartLine} line */
  function editableLine(line) {
    /** @param {number} quantity */
    const change = (quantity) => editing.run(() => setQuantity(line.sku, quantity));
    return lineItem(
      line,
      picture(line.imageUrl),
      html`<p class="muted">${line.unavailable ? t.withdrawn : t.each(formatMoney(line.price))}</p>
        <fieldset class="line-controls" aria-label=${line.name} ?disabled=${checkingOut()}>
          ${line.unavailable ? nothing : stepper(line.quantity, MOST_PER_LINE, change)}
          <button class="quiet" @click=${() => change(0)}>${t.remove}</button>
        </fieldset>`,
    );
  }

  function view() {
    const { lines, total, version } = cart.value;
    if (!unitsInCart()) {
      const browse = html`<a class="button primary" href="#/">${t.browse}</a>`;
      return emptyState(html`<h1>${t.cartEmpty}</h1>`, t.cartEmptyHint, browse);
    }
    const order = () => placeOrder({ cartVersion: version, expectedTotal: total });
    return html`${backLink('#/', t.keepShopping)}
      <h1>${t.yourCart}</h1>
      <div class="columns">
        <ul class="card lines">
          ${repeat(lines, (line) => line.sku, editableLine)}
        </ul>
        <section class="card stack" aria-labelledby="summary">
          <h2 id="summary">${t.summary}</h2>
          <p class="muted">${t.items(unitsInCart())}</p>
          <p class="total"><span>${common.total}</span><b>${formatMoney(total)}</b></p>
          <button class="button primary large" ?disabled=${editing.busy || checkingOut()} @click=${order}>
            ${t.placeOrder}
          </button>
          <p class="muted small">${t.cartHoldsNothing}</p>
        </section>
      </div>`;
  }
  return { title: t.yourCart, view };
}
