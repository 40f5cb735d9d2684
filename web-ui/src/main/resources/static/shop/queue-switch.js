import { html, nothing } from '../lib/html.js';
import { fullName } from '../lib/options.js';
import { stockNote } from './offer.js';
import { valueGrid } from './picker.js';
import { joining, joinQueue } from './queue.js';
import { t } from './text/index.js';

/** @import {Listing} from '../lib/types.js' */
/** @import {Stage, Standing} from './queue-stage.js' */

/** @type {Stage[]} */
const KEEP_THEIR_RANK = ['BEFORE_DRAW', 'WAITING', 'PAUSED', 'SOLD_OUT'];

/**
 * The other variants of what a buyer is queueing for, as long as there is one to be had.
 * @param {Listing | undefined} listing
 * @param {Standing} now
 * @param {Stage} stage
 */
export function switcher(listing, { place, sale }, stage) {
  const others = listing?.variants.filter((variant) => variant.sku !== place.sku) ?? [];
  if (!KEEP_THEIR_RANK.includes(stage) || others.every(({ state }) => state === 'SOLD_OUT')) return nothing;
  const labels = others.map((variant) => listing?.options.map(({ name }) => variant.options?.[name]).join(' / ') ?? '');
  const choices = others.map((variant, i) => {
    const gone = variant.state === 'SOLD_OUT';
    const join = () =>
      joinQueue(sale.id, { sku: variant.sku, name: fullName(variant), quantity: place.requested }, true);
    return html`<button class="value ${gone ? 'gone' : ''}" aria-disabled=${gone || joining.busy} @click=${join}>
      <b>${labels[i]}</b>${stockNote(variant)}
    </button>`;
  });
  return html`<section class="card stack" aria-labelledby="switch">
    <div>
      <h2 id="switch">${t.queue.switchTitle}</h2>
      <p class="muted">${t.queue.switchHint}</p>
    </div>
    ${valueGrid(labels, choices)}
  </section>`;
}
