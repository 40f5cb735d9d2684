// Choosing many buyers of a sale, and starting a bulk action on them after a preview.
import { onward } from '../lib/app.js';
import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { formatCount, sentences } from '../lib/language.js';
import { formatMoney } from '../lib/money.js';
import { Activity, announce, warn } from '../lib/notices.js';
import { newKey } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { ask, factList } from '../lib/widgets.js';
import { change } from './operator.js';
import { t } from './text/index.js';

/**
 * @typedef {object} Result what a bulk action does to one buyer; the numbers count their orders
 * @property {string} buyerId
 * @property {string} [email]
 * @property {boolean} blocked
 * @property {boolean} removed
 * @property {number} cancelled
 * @property {number} refunded
 * @property {number} refundedAmount
 * @property {number} sent
 * @property {number} failed
 * @property {number} pending
 */

export const STEPS = /** @type {const} */ (['block', 'remove', 'refund']);
const MOST_PREVIEWED = 200;
const words = t.bulk;

/** @param {Result} result */
export const describe = ({ blocked, removed, cancelled, refunded, refundedAmount, sent, failed, pending }) =>
  [
    blocked && t.blocks.blocked,
    removed && words.removed,
    cancelled && `${words.cancelled}: ${formatCount(cancelled)}`,
    refunded && `${words.refunded}: ${formatCount(refunded)} (${formatMoney(refundedAmount)})`,
    sent && `${words.sent}: ${formatCount(sent)}`,
    failed && `${words.failed}: ${formatCount(failed)}`,
    pending && `${words.pending}: ${formatCount(pending)}`,
  ]
    .filter(Boolean)
    .join(' · ') || words.nothing;

export class Selection {
  /** @type {Set<string>} */
  #buyerIds = new Set();
  #starting = new Activity();
  #sale;
  /** The action that has had no answer, which a second press must not start twice. */
  #unanswered = { body: '', key: '' };

  /** @param {string} sale */
  constructor(sale) {
    this.#sale = sale;
  }

  /**
   * @param {string[]} buyerIds that it selects together
   * @param {unknown} label
   */
  box(buyerIds, label) {
    const chosen = buyerIds.filter((id) => this.#buyerIds.has(id)).length;
    const all = chosen > 0 && chosen === buyerIds.length;
    const toggle = () => {
      buyerIds.forEach((id) => (all ? this.#buyerIds.delete(id) : this.#buyerIds.add(id)));
      redraw();
    };
    return html`<label class="choice"
      ><input type="checkbox" .checked=${all} .indeterminate=${chosen > 0 && !all} @change=${toggle} /><span
        >${label}</span
      ></label
    >`;
  }

  bar() {
    const clear = () => {
      this.#buyerIds.clear();
      redraw();
    };
    return this.#buyerIds.size
      ? html`<div class="card selection">
          <b role="status">${words.selected(formatCount(this.#buyerIds.size))}</b>
          <div class="actions">
            <button class="button" @click=${clear}>${words.clear}</button>
            <button
              class="button primary"
              aria-disabled=${this.#starting.busy}
              @click=${() => this.#starting.run(() => this.#start())}
            >
              ${words.act}
            </button>
          </div>
        </div>`
      : nothing;
  }

  async #start() {
    const goOn = onward();
    const answer = await askWhatToDo(this.#buyerIds.size);
    if (!answer) return;
    if (!STEPS.some((step) => answer.has(step))) return warn({ text: words.needsStep });
    const json = {
      sale: this.#sale,
      buyerIds: [...this.#buyerIds],
      reason: String(answer.get('reason')).trim(),
      ...Object.fromEntries(STEPS.map((step) => [step, answer.has(step)])),
    };
    const { items } = await change('POST', '/bulk-previews', { json });
    if (!(await ask({ title: words.previewTitle, body: preview(items), yes: words.start, no: common.cancel }))) return;
    const body = JSON.stringify(json);
    if (body !== this.#unanswered.body) this.#unanswered = { body, key: newKey() };
    const { id } = await change('POST', '/bulk-actions', {
      json,
      headers: { 'Idempotency-Key': this.#unanswered.key },
    });
    this.#unanswered = { body: '', key: '' };
    const href = path`#/bulk-actions/${id}`;
    if (!goOn(href)) announce({ text: words.started, link: { href, label: words.one } });
  }
}

/** @param {number} buyers */
function askWhatToDo(buyers) {
  const body = html`${STEPS.map(
      (step) =>
        html`<label class="choice"
          ><input type="checkbox" name=${step} /><span
            ><b>${words.steps[step]}</b> <span class="muted small">${words.stepHints[step]}</span></span
          ></label
        >`,
    )}
    <div class="field">
      <label for="reason">${t.reason}</label>
      <input id="reason" name="reason" required pattern=".*\\S.*" maxlength="200" autocomplete="off" />
    </div>`;
  return ask({ title: words.selected(formatCount(buyers)), body, yes: t.preview, no: common.cancel, grave: false });
}

/** @param {Result[]} results */
function preview(results) {
  /** @param {Exclude<keyof Result, 'buyerId' | 'email'>} field */
  const sum = (field) => results.reduce((total, result) => total + Number(result[field]), 0);
  /** @param {Parameters<typeof sum>[0]} field */
  const count = (field) => sum(field) && formatCount(sum(field));
  return html`${factList([
      [t.blocks.blocked, count('blocked')],
      [words.removed, count('removed')],
      [words.cancelled, count('cancelled')],
      [words.refunded, sum('refunded') && `${count('refunded')} (${formatMoney(sum('refundedAmount'))})`],
      [words.sent, count('sent')],
    ])}
    <ul class="previewed" tabindex="0" aria-label=${t.entrants.section}>
      ${results.slice(0, MOST_PREVIEWED).map((result) => html`<li><b>${result.email ?? result.buyerId}</b> ${describe(result)}</li>`)}
    </ul>
    <p>
      ${sentences(
        results.length > MOST_PREVIEWED && words.firstShown(MOST_PREVIEWED),
        t.import.previewOnly,
        sum('refunded') && (shop.paymentProvider ? words.refundsAtProvider : words.refundsByHand),
      )}
    </p>`;
}
