import { secondsUntil, twoDigits } from '../lib/clock.js';
import { regionName } from '../lib/countries.js';
import { html, nothing } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { locale } from '../lib/language.js';
import { shop } from '../lib/shop.js';
import { signInLink } from './hand-over.js';
import { openingOf, stateFor } from './membership.js';
import { hasPass, isEarning } from './passes.js';
import { canBuy, offersSignIn } from './session.js';
import { t } from './text/index.js';

/** @import {Sale} from '../lib/types.js' */

/** @param {Sale} sale */
export const rules = (sale) =>
  html`<ul class="rules">
    ${sale.limitPerBuyer ? html`<li>${icon('people')}${t.limit(sale.limitPerBuyer)}</li>` : nothing}
    <li>${icon('clock')}${t.heldFor(sale.holdSeconds)}</li>
    ${sale.ships && shop.shipsTo ? html`<li>${icon('truck')}${shipsTo(shop.shipsTo)}</li>` : nothing}
    ${sale.challenge && (hasPass(sale) || isEarning()) ? html`<li>${icon('shield')}${hasPass(sale) ? t.challenge.passed : t.challenge.working}</li>` : nothing}
    ${stateFor(sale) === 'UPCOMING' && !canBuy() && offersSignIn() ? html`<li>${icon('mail')}<b>${signInLink(t.signInEarly)}</b></li>` : nothing}
  </ul>`;

const REGIONS_IN_A_LINE = 4;

/** @param {string[]} regions */
function shipsTo(regions) {
  if (regions.includes('*')) return t.delivery.worldwide;
  const names = regions
    .filter((region) => region.length === 2 || !regions.includes(region.slice(0, 2)))
    .map(regionName)
    .sort(new Intl.Collator(locale).compare);
  const list = new Intl.ListFormat(locale).format(names);
  if (names.length <= REGIONS_IN_A_LINE) return names.length ? t.delivery.shipsTo(list) : t.delivery.nowhere;
  return html`<details>
    <summary>${t.delivery.shipsToMany(names.length)}</summary>
    ${list}
  </details>`;
}

/** @param {Sale} sale */
export function countdown(sale) {
  const state = stateFor(sale);
  const [label, time] = state === 'UPCOMING' ? [t.opensIn, openingOf(sale)] : [t.endsIn, sale.closesAt];
  if (!time || state === 'CLOSED') return nothing;
  const left = secondsUntil(time);
  const amounts = [Math.floor(left / 86_400), Math.floor(left / 3600) % 24, Math.floor(left / 60) % 60, left % 60];
  const cells = amounts.map((amount, unit) => html`<span><b>${twoDigits(amount)}</b>${t.timeUnits[unit]}</span>`);
  return html`<div class="countdown" role="timer">
    <p>${label}</p>
    <div>${amounts[0] ? cells : cells.slice(1)}</div>
  </div>`;
}
