import { secondsUntil, stateOf, twoDigits } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { t } from './text/index.js';

/** @import {Sale} from '../lib/types.js' */

/** @param {Sale} sale */
export const rules = (sale) =>
  html`<ul class="rules">
    ${sale.limitPerBuyer ? html`<li>${icon('people')}${t.limit(sale.limitPerBuyer)}</li>` : nothing}
    <li>${icon('clock')}${t.heldFor(sale.holdSeconds)}</li>
  </ul>`;

/** @param {Sale} sale */
export function countdown(sale) {
  const state = stateOf(sale);
  const [label, time] = state === 'UPCOMING' ? [t.opensIn, sale.opensAt] : [t.endsIn, sale.closesAt];
  if (!time || state === 'CLOSED') return nothing;
  const left = secondsUntil(time);
  const amounts = [Math.floor(left / 86_400), Math.floor(left / 3600) % 24, Math.floor(left / 60) % 60, left % 60];
  const cells = amounts.map((amount, unit) => html`<span><b>${twoDigits(amount)}</b>${t.timeUnits[unit]}</span>`);
  return html`<div class="countdown" role="timer">
    <p>${label}</p>
    <div>${amounts[0] ? cells : cells.slice(1)}</div>
  </div>`;
}
