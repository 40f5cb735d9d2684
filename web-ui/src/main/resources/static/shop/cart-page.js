import { html, nothing, repeat } from '../lib/html.js';
import { formatMoney } from '../lib/money.js';
import { messageBody } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { common } from '../lib/text/index.js';
import { backLink, callout, emptyState, picture } from '../lib/widgets.js';
import { followCart } from './cart-checks.js';
import { cart, cartIsChanging, changeCart, quantityOf } from './cart.js';
import { checkingOut, placeOrder } from './checkout.js';
import { lineItem } from './lines.js';
import { MOST_PER_LINE, stepper } from './offer.js';
import { totalSeen } from './on-screen.js';
import { countdown } from './sale-terms.js';
import { requireSignIn } from './session.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {CartLine} from '../lib/types.js' */

/** @type {Page} */
export async function cartPage({ signal }) {
  requireSignIn();
  const check = await followCart(signal);
  /**
   * Every line that this page has shown, in its first place. One that is removed here leaves its row, so that no
   * other line's button moves under the finger.
   * @type {Map<string, CartLine & {removed?: number}>}
   */
  const rows = new Map();

  function currentRows() {
    cart.value.lines.forEach((line) => rows.set(line.sku, { ...line, removed: rows.get(line.sku)?.removed }));
    return [...rows.values()]
      .map((row) => ({ ...row, quantity: quantityOf(row.sku) }))
      .filter((row) => row.quantity || row.removed);
  }

  /**
   * @param {CartLine & {removed?: number}} line
   * @param {string | undefined} problem
   */
  function row(line, problem) {
    const { sku, quantity, removed = 1 } = line;
    /** @param {number} wanted */
    function change(wanted) {
      rows.set(sku, { ...line, removed: wanted ? undefined : quantity });
      changeCart('set', sku, wanted);
    }
    let note = problem
      ? html`<p class="mistake">${problem}</p>`
      : html`<p class="muted">${t.each(formatMoney(line.price))}</p>`;
    if (!quantity) note = html`<p class="muted">${t.removed}</p>`;
    // One button for both, so that it keeps the keyboard's focus.
    const toggle = html`<button class="quiet" @click=${() => change(quantity ? 0 : removed)}>
      ${quantity ? t.remove : t.undo}
    </button>`;
    return lineItem(
      line,
      picture(line.imageUrl),
      html`${note}
        <fieldset class="line-controls" aria-label=${fullName(line)} ?disabled=${checkingOut()}>
          ${line.unavailable || !quantity ? nothing : stepper(quantity, MOST_PER_LINE, change)}
          ${line.unavailable && !quantity ? nothing : toggle}
        </fieldset>`,
    );
  }

  function view() {
    const all = currentRows();
    const lines = all.filter((line) => line.quantity);
    if (!lines.length) {
      const browse = html`<a class="button primary" href="#/">${t.browse}</a>`;
      return emptyState(html`<h1>${t.cartEmpty}</h1>`, t.cartEmptyHint, browse);
    }
    const { problems, limits, opening, reason } = check(lines);
    const total = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
    const order = () => placeOrder({ cartVersion: cart.value.version, expectedTotal: totalSeen(lines) }, lines);
    const label = cartIsChanging() ? t.updating : reason;
    return html`${backLink('#/', t.keepShopping)}
      <h1>${t.yourCart}</h1>
      <div class="columns">
        <ul class="card lines cart">
          ${repeat(
            all,
            (line) => line.sku,
            (line) => row(line, problems.get(line.sku)),
          )}
        </ul>
        <section class="card stack" aria-labelledby="summary">
          <h2 id="summary">${t.summary}</h2>
          <p class="muted">${t.items(lines.reduce((sum, line) => sum + line.quantity, 0))}</p>
          ${limits.map((message) => callout('bad', messageBody(message)))} ${opening ? countdown(opening) : nothing}
          <p class="total"><span>${common.total}</span><b>${formatMoney(total)}</b></p>
          <button class="button primary large" aria-disabled=${!!label || checkingOut()} @click=${order}>
            ${label ?? t.placeOrder}
          </button>
          <p class="muted small">${t.cartHoldsNothing}</p>
        </section>
      </div>`;
  }
  return { title: t.yourCart, view };
}
