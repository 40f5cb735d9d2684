// What must not be missed on any page: an order on its way, one that is unpaid, and a turn.
import { formatTime, secondsUntil, stopwatch } from '../lib/clock.js';
import { here } from '../lib/history.js';
import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { sentences } from '../lib/language.js';
import { shop } from '../lib/shop.js';
import { abandonUnconfirmed, checkoutState, openAttempt, retryUnconfirmed } from './checkout.js';
import { unpaidOrders } from './my-orders.js';
import { turns } from './places.js';
import { nameOf } from './refusals.js';
import { isBlocked } from './session.js';
import { t } from './text/index.js';

/** @param {string} address */
const isHere = (address) => here().toLowerCase() === address.toLowerCase();

const turnsElsewhere = () => (isBlocked() ? [] : turns()).filter(({ sale }) => !isHere(path`#/queue/${sale}`));

export const urgentNews = () => (turnsElsewhere().length ? t.queue.headline.ADMITTED : undefined);

export const underWay = () => [checkoutProgress(), turnsElsewhere().map(turnReminder)];

export function unpaidReminder() {
  const orders = unpaidOrders().filter(({ id }) => !isHere(path`#/orders/${id}`));
  const first = orders.at(-1);
  if (!first || isHere('#/orders')) return nothing;
  // Until the shop has answered, its clock is not known.
  const time = shop.now
    ? t.unpaid.timeLeft(stopwatch(secondsUntil(first.expiresAt)))
    : t.unpaid.payBy(formatTime(first.expiresAt));
  const [text, href, label] =
    orders.length > 1
      ? [t.unpaid.several, '#/orders', t.unpaid.seeAll]
      : [t.unpaid.one(nameOf(first.lines)), path`#/orders/${first.id}`, t.unpaid.see];
  return html`<p class="strip unpaid">${sentences(text, time)} <a href=${href}>${label}</a></p>`;
}

/** @param {{sale: string, endsAt: string}} turn */
const turnReminder = ({ sale, endsAt }) =>
  html`<div class="toast good">
    ${icon('bolt')}
    <p><b>${t.queue.headline.ADMITTED}</b> <span role="timer">${stopwatch(secondsUntil(endsAt))}</span></p>
    <a class="button" href=${path`#/queue/${sale}`}>${t.queue.takeTurn}</a>
  </div>`;

function checkoutProgress() {
  const attempt = openAttempt();
  // A page that is loaded in an outage takes the order up once the shop answers.
  const state = attempt && !shop.now ? 'retrying' : checkoutState;
  if (state === 'idle') return nothing;
  const name = nameOf(attempt?.wishes ?? []);
  const text = name ? t.about(name, t.checkout[state]) : t.checkout[state];
  if (state !== 'unconfirmed') return html`<div class="toast"><span class="spinner"></span>${text}</div>`;
  return html`<div class="toast">
    ${icon('alert')}
    <div class="stack">
      <p>${text}</p>
      <div class="actions">
        <button class="button primary" @click=${retryUnconfirmed}>${t.checkout.finish}</button>
        <button class="button" @click=${abandonUnconfirmed}>${t.checkout.abandon}</button>
      </div>
    </div>
  </div>`;
}
