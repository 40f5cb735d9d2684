import { openPage } from '../lib/app.js';
import { stateOf } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity } from '../lib/notices.js';
import { get } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { backLink, emptyState, factList, picture } from '../lib/widgets.js';
import { checkingOut, placeOrder } from './checkout.js';
import { lineItem } from './lines.js';
import { refreshAfterCheckout } from './offer.js';
import { joinQueue, placeIn } from './queue.js';
import { countdown } from './sale-page.js';
import { outcomeCard, timer } from './status.js';
import { StockFeed } from './stock-feed.js';
import { t } from './text/index.js';

/** @import {Place, Product, Sale} from '../lib/types.js' */
/** @typedef {Place['state'] | 'BEFORE_DRAW' | 'PAUSED'} Stage */

const SHORTEST_POLL_MS = 500;

/** @type {Record<Stage, import('./status.js').Look>} */
const LOOKS = {
  BEFORE_DRAW: ['people', 'wait'],
  WAITING: ['people', 'wait'],
  PAUSED: ['pause', 'wait'],
  ADMITTED: ['bolt', 'good'],
  ORDERED: ['check', 'good'],
  MISSED: ['clock'],
  SOLD_OUT: ['close'],
  CLOSED: ['close'],
};

/** @type {import('../lib/app.js').Page} */
export async function queuePage({ id, signal }) {
  /** @type {[Remote<Sale>, Place | undefined]} */
  const [sale, first] = await Promise.all([Remote.load(() => get(path`/api/sales/${id}`)), placeIn(id)]);
  const salePage = path`#/sales/${id}`;
  const browse = html`<a class="button" href=${salePage}>${t.queue.seeProducts}</a>`;
  if (!first)
    return { title: t.queue.none, view: () => emptyState(html`<h1>${t.queue.none}</h1>`, t.queue.noneHint, browse) };

  let place = first;
  /** @type {Remote<Product>} */
  const product = await Remote.load(() => get(path`/api/products/${first.sku}`));
  // Far back in the line polls are rare. The stream is what says "sold out" at once.
  const feed = new StockFeed(id, signal);
  const joining = new Activity();

  async function refresh() {
    const [latest] = await Promise.all([placeIn(id), sale.refresh()]);
    if (signal.aborted) return;
    // Another tab has changed the place, or the sign-in has ended.
    if (latest?.sku !== place.sku) return openPage();
    const changed = latest.state !== place.state;
    place = latest;
    if (changed) await product.refresh();
  }
  // A turn can come while the buyer is in another tab, whose title then says so.
  poll(signal, () => Math.max(SHORTEST_POLL_MS, place.pollAfterMs), refresh, { whileHidden: true });
  refreshAfterCheckout(signal, () => product.refresh());

  /** @returns {Stage} */
  function stage() {
    if (place.state !== 'WAITING' && place.state !== 'ADMITTED') return place.state;
    if (feed.live && feed.current(product.value).state === 'SOLD_OUT') return 'SOLD_OUT';
    if (stateOf(sale.value) === 'PAUSED') return 'PAUSED';
    return place.state === 'WAITING' && !place.position ? 'BEFORE_DRAW' : place.state;
  }

  function aside() {
    const turnSeconds = sale.value.waitingRoom?.turnSeconds ?? 0;
    if (stage() === 'ADMITTED' && place.turnEndsAt) return timer(t.queue.timeToOrder, place.turnEndsAt, turnSeconds);
    if (stage() === 'BEFORE_DRAW') {
      // The gateway spreads the crowd's first polls after the opening.
      return stateOf(sale.value) === 'UPCOMING'
        ? countdown(sale.value)
        : html`<p class="actions"><span class="spinner"></span>${t.queue.drawn}</p>`;
    }
    if (stage() === 'SOLD_OUT' || place.state !== 'WAITING' || !place.position) return nothing;
    return html`<p class="position">${t.queue.position}<b>${formatCount(place.position)}</b></p>`;
  }

  function action() {
    const { sku, quantity, orderId } = place;
    const expectedTotal = product.value.price * quantity;
    const order = () => placeOrder({ lines: [{ sku, quantity }], expectedTotal });
    const rejoin = () => joining.run(() => joinQueue(id, sku, quantity));
    switch (stage()) {
      case 'ADMITTED':
        return html`<p class="total"><span>${common.total}</span><b>${formatMoney(expectedTotal)}</b></p>
          <button class="button primary large" ?disabled=${checkingOut()} @click=${order}>${t.placeOrder}</button>`;
      case 'ORDERED':
        return html`<a class="button primary large" href=${orderId ? path`#/orders/${orderId}` : '#/orders'}
            >${t.queue.seeOrder}</a
          >${browse}`;
      case 'MISSED':
        return html`<button class="button primary large" ?disabled=${joining.busy} @click=${rejoin}>
          ${t.queue.rejoin}
        </button>`;
      case 'SOLD_OUT':
      case 'CLOSED':
        return browse;
      default:
        return html`${factList([
            [t.queue.unsold, formatCount(place.unsold)],
            [t.queue.unreserved, formatCount(place.available)],
          ])}
          <p class="muted small">${t.queue.placeIsKept}</p>`;
    }
  }

  function view() {
    const line = { ...product.value, quantity: place.quantity };
    const details = html`<p class="muted">${place.quantity} × ${formatMoney(line.price)}</p>`;
    const now = stage();
    return html`${backLink(salePage, sale.value.name)}
      ${outcomeCard(LOOKS[now], t.queue.headline[now], now === 'WAITING' ? chances(place) : t.queue.nextStep[now], aside())}
      <div class="columns">
        <ul class="card lines">
          ${lineItem(line, picture(line.imageUrl), details)}
        </ul>
        <div class="card stack">${action()}</div>
      </div>`;
  }

  return {
    get title() {
      return t.queue.headline[stage()];
    },
    view,
  };
}

/** @param {Place} place those ahead may each want several units, so even the best case is no promise */
function chances({ position = 1, available, unsold }) {
  if (position <= available) return t.queue.chances.good;
  return position <= unsold ? t.queue.chances.fair : t.queue.chances.slim;
}
