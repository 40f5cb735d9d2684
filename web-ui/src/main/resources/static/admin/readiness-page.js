import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { Activity } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { loadShop, shop } from '../lib/shop.js';
import { callout } from '../lib/widgets.js';
import { change, read } from './operator.js';
import { pageHead, setUpTabs } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{part: keyof typeof t.readiness.parts, state: keyof typeof t.readiness.states, detail?: string, notes: (keyof typeof t.readiness.notes)[]}} Check */

const words = t.readiness;
const TONES = { MISSING: 'wait', SET: 'info', WORKS: 'good', FAILS: 'wait' };
const TRY_TIMEOUT_MS = 60_000;

/** @type {Record<string, string>} */
const PAGES = { MAIL: '#/mail', ZONES: '#/zones', TERMS: '#/brand' };

/** @type {import('../lib/app.js').Page} */
export async function readinessPage() {
  /** @type {[{items: Check[]}, unknown]} */
  const [{ items: checks }] = await Promise.all([read('/readiness'), loadShop()]);
  const trying = new Activity();
  const tryAll = () =>
    trying.run(async () => {
      for (const [i, { part }] of checks.entries()) {
        checks[i] = await change('POST', path`/readiness/${part}`, { timeoutMs: TRY_TIMEOUT_MS });
        redraw();
      }
    });
  const view = () =>
    html`${pageHead(words.title, words.intro, html`<button class="button primary" aria-disabled=${trying.busy} @click=${tryAll}>${trying.busy ? words.trying : words.try}</button>`)}
      ${setUpTabs()} ${shop.sandbox ? callout('', words.sandbox) : nothing}
      <ul class="card checks" aria-live="polite">
        ${checks.map(row)}
      </ul>`;
  return { title: words.title, view };
}

/** @param {Check} check */
function row({ part, state, detail, notes }) {
  const { title, missing } = words.parts[part];
  const ownPage = part === 'PAYMENTS' && shop.paymentPageUrl;
  return html`<li>
    <div>
      <h2>${PAGES[part] ? html`<a href=${PAGES[part]}>${title}</a>` : title}</h2>
      <p class=${state === 'FAILS' ? 'mistake' : 'muted'}>
        ${ownPage ? words.ownPaymentPage : state === 'MISSING' ? missing : detail}
      </p>
      ${notes.map((note) => html`<p class="muted">${words.notes[note]}</p>`)}
    </div>
    ${ownPage ? nothing : html`<span class="badge ${TONES[state]}">${words.states[state]}</span>`}
  </li>`;
}
