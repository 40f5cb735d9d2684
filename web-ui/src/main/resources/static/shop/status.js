import { secondsUntil, stopwatch } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { t } from './text/index.js';

/** @typedef {[icon: import('../lib/icons.js').IconName, tone?: 'good' | 'wait']} Look */

/**
 * Heads the page of an order or a place in a queue: how things stand, and what to do next.
 * @param {Look} look
 * @param {string} headline
 * @param {string} nextStep
 * @param {unknown} aside
 */
export const outcomeCard = ([picture, tone], headline, nextStep, aside) =>
  html`<section class="card outcome">
    <span class="seal ${tone}">${icon(picture)}</span>
    <div aria-live="polite">
      <h1>${headline}</h1>
      <p class="muted">${nextStep}</p>
    </div>
    ${aside}
  </section>`;

/**
 * @param {string} label
 * @param {string} endsAt
 * @param {number} wholeSeconds
 */
export function timer(label, endsAt, wholeSeconds) {
  const left = secondsUntil(endsAt);
  return html`<div class="hold" role="timer">
    <p><span>${left ? label : t.holdEnded}</span><b>${stopwatch(left)}</b></p>
    <progress max=${wholeSeconds} value=${left} aria-hidden="true"></progress>
  </div>`;
}
