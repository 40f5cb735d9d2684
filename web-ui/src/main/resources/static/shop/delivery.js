// An order's address. The units are held already, so typing it costs nothing but the hold's time.
import { addressBlock, AddressFields } from '../lib/address.js';
import { Form } from '../lib/form.js';
import { html, keyed, nothing } from '../lib/html.js';
import { leaveToPoll } from '../lib/http.js';
import { redraw } from '../lib/screen.js';
import { loadShop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { termsNotice } from './brand.js';
import { isUnpaid } from './my-orders.js';
import { getMine } from './session.js';
import { t } from './text/index.js';

/**
 * @param {import('../lib/live.js').Remote<import('../lib/types.js').Order>} order
 * @param {import('./paying.js').Change} change
 */
export async function deliveryCard(order, change) {
  const isNeeded = () => !!order.value.ships && isUnpaid(order.value) && !order.value.delivery;
  const mayChange = () => !!order.value.ships && !order.value.closedAt && !order.value.fulfilledAt;
  // The zones may have changed since the shop was read.
  const [defaults] = isNeeded()
    ? await Promise.all([getMine('/api/orders/defaults').catch(leaveToPoll), loadShop().catch(leaveToPoll)])
    : [];
  let fields = new AddressFields({ email: defaults?.email, ...defaults?.delivery });
  let changing = false;
  const isOpen = () => isNeeded() || (changing && mayChange());

  /** @param {boolean} open */
  function setChanging(open) {
    changing = open;
    if (open) fields = new AddressFields({ ...order.value.delivery });
    redraw();
  }

  const form = new Form(async (typed) => {
    await change('PUT', 'delivery', fields.read(typed));
    setChanging(false);
    scrollTo(0, 0);
  });

  function view() {
    const { delivery } = order.value;
    const heading = html`<h2 class="wide">${common.address.title}</h2>`;
    if (isOpen()) {
      return keyed(
        fields,
        html`<form class="card fields" novalidate @submit=${form.submit}>
          ${heading} ${fields.view(form)} ${isUnpaid(order.value) ? termsNotice() : nothing}
          ${form.buttons(t.delivery.use, delivery && (() => setChanging(false)))}
        </form>`,
      );
    }
    const changeButton = html`<button class="button" @click=${() => setChanging(true)}>
      ${common.address.change}
    </button>`;
    return delivery
      ? html`<div class="card stack">
          <div class="terms">${heading} ${mayChange() ? changeButton : nothing}</div>
          ${addressBlock(delivery)}
        </div>`
      : nothing;
  }
  return { view, isOpen };
}
