import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { fullName } from '../lib/options.js';
import { get } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { backLink, emptyState, factList, picture } from '../lib/widgets.js';
import { checkingOut, placeOrder } from './checkout.js';
import { lineItem } from './lines.js';
import { hasPresale, stateFor } from './membership.js';
import { knownOrder, learnOrder } from './my-orders.js';
import { prepareFor, refreshAfterCheckout, SALE_POLL_MS } from './offer.js';
import { lastDrawn, noteDrawn, totalSeen } from './on-screen.js';
import { inLine, placeIn, readPlace } from './places.js';
import { presalePanel } from './presale-panel.js';
import { LOOKS, nextStep, obstacleToJoining, stageOf } from './queue-stage.js';
import { switcher } from './queue-switch.js';
import { joining, joinQueue } from './queue.js';
import { countdown } from './sale-terms.js';
import { getMine, requireSignIn } from './session.js';
import { outcomeCard, timer } from './status.js';
import { StockFeed } from './stock-feed.js';
import { t } from './text/index.js';

/** @import {Listing, Place, Product, Sale} from '../lib/types.js' */
/** @import {Standing} from './queue-stage.js' */

const SHORTEST_POLL_MS = 500;

/** @type {import('../lib/app.js').Page} */
export async function queuePage({ id, signal, again }) {
  requireSignIn();
  // After a join all that the page needs is at hand, so it is shown whatever becomes of the next call.
  const known = !again && inLine(placeIn(id)) ? lastDrawn(placeIn(id)?.sku ?? '') : undefined;
  /** @type {Remote<Sale>} */
  const sale = await Remote.load(() => get(path`/api/sales/${id}`), known?.sale);
  const saleId = sale.value.id;
  const product = new Remote(known?.product, () => productOf(placeIn(saleId), saleId));
  const listing = new Remote(/** @type {Listing | undefined} */ (undefined), () => listingOf(product.value));
  // Far back in the queue polls are rare. The stream is what says "sold out" at once.
  const feed = new StockFeed(saleId, signal);
  let drawnPlace = placeIn(saleId);
  const presale = presalePanel();

  async function refresh() {
    const [place] = await Promise.all([readPlace(saleId), sale.refresh()]);
    prepareFor(sale.value);
    const orderId = place?.state === 'ORDERED' && place.orderId;
    await Promise.all([product.refresh(), orderId && getMine(path`/api/orders/${orderId}`).then(learnOrder)]);
    await listing.refresh();
  }
  if (!known) await refresh();
  else listing.refresh().catch(leaveToPoll);
  // A turn can come while the buyer is in another tab, whose title then says so.
  const interval = () => Math.max(SHORTEST_POLL_MS, placeIn(saleId)?.pollAfterMs ?? 0);
  poll(signal, interval, () => inLine(placeIn(saleId)) && refresh(), { whileHidden: true });
  // A buyer who has just entered a code may be due long before the next poll.
  const hasMovedUp = () =>
    stateFor(sale.value) === 'OPEN' &&
    hasPresale(sale.value) &&
    placeIn(saleId)?.state === 'WAITING' &&
    !placeIn(saleId)?.position;
  poll(signal, SALE_POLL_MS, () => (!inLine(placeIn(saleId)) || hasMovedUp()) && refresh());
  refreshAfterCheckout(signal, refresh);

  /** @returns {Standing | undefined} */
  function standing() {
    const place = placeIn(saleId);
    if (place?.sku !== drawnPlace?.sku) product.refresh().catch(leaveToPoll);
    drawnPlace = place;
    const listed = product.value?.sku === place?.sku ? product.value : undefined;
    const order = place?.orderId ? knownOrder(place.orderId) : undefined;
    return place && { place, sale: sale.value, product: listed && (feed.live ? feed.current(listed) : listed), order };
  }

  function view() {
    const now = standing();
    const salePage = path`#/sales/${saleId}`;
    const browse = html`<a class="button" href=${salePage}>${t.queue.seeProducts}</a>`;
    if (!now) {
      const [title, hint] = sale.value.waitingRoom
        ? [t.queue.none, t.queue.noneHint]
        : [t.queue.noRoom, t.queue.noRoomHint];
      return emptyState(html`<h1>${title}</h1>`, hint, browse);
    }
    const stage = stageOf(now);
    const siblings = listing.value && {
      ...listing.value,
      variants: listing.value.variants.map((variant) => (feed.live ? feed.current(variant) : variant)),
    };
    return html`${backLink(salePage, sale.value.name)}
      ${outcomeCard(LOOKS[stage], t.queue.headline[stage], nextStep(now), aside(now))}
      ${stage === 'BEFORE_DRAW' ? presale(sale.value) : nothing}
      ${stage === 'SOLD_OUT' ? switcher(siblings, now, stage) : nothing}
      <div class="columns">
        ${now.product ? productCard(now.product, now) : nothing}
        <div class="card stack">${action(now) ?? browse}</div>
      </div>
      ${stage === 'SOLD_OUT' ? nothing : switcher(siblings, now, stage)}`;
  }

  return {
    get title() {
      const now = standing();
      return now ? t.queue.headline[stageOf(now)] : t.queue.none;
    },
    view,
  };
}

/**
 * @param {Place | undefined} place
 * @param {string} sale
 * @returns {Promise<Product | undefined>} nothing once it has left the sale
 */
async function productOf(place, sale) {
  try {
    const product = place && (await get(path`/api/products/${place.sku}`));
    return product?.sale === sale ? product : undefined;
  } catch (error) {
    if (!isRefusal(error, 'UNKNOWN_PRODUCT')) throw error;
  }
}

/**
 * @param {Product | undefined} product
 * @returns {Promise<Listing | undefined>}
 */
async function listingOf(product) {
  try {
    return product?.listing ? await get(path`/api/listings/${product.listing}?sale=${product.sale}`) : undefined;
  } catch (error) {
    if (!isRefusal(error, 'UNKNOWN_LISTING')) throw error;
  }
}

/**
 * @param {Product} product
 * @param {Standing} now
 */
function productCard(product, { place, sale }) {
  noteDrawn({ product, sale });
  const quantity = place.state === 'MISSED' ? place.requested : place.quantity;
  const details = html`<p class="muted">${quantity} × ${formatMoney(product.price)}</p>`;
  return html`<ul class="card lines">
    ${lineItem({ ...product, quantity }, picture(product.imageUrl), details)}
  </ul>`;
}

/** @param {Standing} now */
function aside(now) {
  const { place, sale } = now;
  const stage = stageOf(now);
  if (stage === 'ADMITTED' && place.turnEndsAt)
    return timer(t.queue.timeToOrder, place.turnEndsAt, sale.waitingRoom?.turnSeconds ?? 0);
  if (stage === 'BEFORE_DRAW') {
    // The gateway spreads the crowd's first polls after the opening.
    return stateFor(sale) === 'UPCOMING'
      ? countdown(sale)
      : html`<p class="actions"><span class="spinner"></span>${t.queue.drawn}</p>`;
  }
  if ((stage !== 'WAITING' && stage !== 'PAUSED') || !place.position) return nothing;
  return html`<p class="position">${t.queue.position}<b>${formatCount(place.position)}</b></p>`;
}

/** @param {Standing} now */
function action(now) {
  const { place, sale, product } = now;
  const { sku, quantity, requested, orderId } = place;
  const stage = stageOf(now);
  if (stage === 'ADMITTED' && product) {
    const lines = [{ ...product, quantity }];
    const order = () => placeOrder({ lines: [{ sku, quantity }], expectedTotal: totalSeen(lines) }, lines);
    return html`<p class="total"><span>${common.total}</span><b>${formatMoney(product.price * quantity)}</b></p>
      <button class="button primary large" aria-disabled=${checkingOut()} @click=${order}>${t.placeOrder}</button>`;
  }
  if (stage === 'WAITING' || stage === 'BEFORE_DRAW' || stage === 'PAUSED') {
    return html`${factList([
        [t.queue.unsold, formatCount(place.unsold)],
        [t.queue.unreserved, formatCount(place.available)],
      ])}
      <p class="muted small">${t.queue.placeIsKept}</p>`;
  }
  const mayRejoin = place.state === 'MISSED' && product && !obstacleToJoining(now);
  const rejoin = () => joinQueue(sale.id, { sku, name: product ? fullName(product) : sku, quantity: requested });
  if (!mayRejoin && !orderId) return undefined;
  return html`${mayRejoin ? html`<button class="button primary large" aria-disabled=${joining.busy} @click=${rejoin}>${t.queue.rejoin}</button>` : nothing}
    ${orderId ? html`<a class="button ${mayRejoin ? '' : 'primary large'}" href=${path`#/orders/${orderId}`}>${t.queue.seeOrder}</a>` : nothing}
    <a class="button" href=${path`#/sales/${sale.id}`}>${t.queue.seeProducts}</a>`;
}
