import { formatTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { untilAnswered } from '../lib/retry.js';
import { factList } from '../lib/widgets.js';
import { Form, Mistake } from '../lib/form.js';
import { wholeNumber } from './inputs.js';
import { read, sendOnce } from './operator.js';
import { t } from './text/index.js';

/**
 * @typedef {object} DryRun
 * @property {string} id
 * @property {'OPERATOR' | 'OPENING'} cause
 * @property {'RUNNING' | 'DONE' | 'FAILED'} state
 * @property {number} buyers
 * @property {number} ordered
 * @property {number} refused
 * @property {number} seconds
 * @property {string} startedAt
 * @property {string} [detail]
 */

const USUAL_BUYERS = 10_000;
const MOST_BUYERS = 100_000;
const POLL_MS = 1000;

/**
 * Starts a dry run of a sale, and shows its latest one, whoever started that.
 * @param {string} sale
 * @param {AbortSignal} signal
 */
export function dryRunPanel(sale, signal) {
  const url = path`/sales/${sale}/dry-runs`;
  /** @type {() => Promise<DryRun | undefined>} */
  const newest = async () => (await read(`${url}?limit=1`)).items[0];
  const latest = new Remote(undefined, newest);
  // The page, with its stop button, does not wait for this; the poll reports a failure.
  latest.refresh().catch(leaveToPoll);
  poll(signal, POLL_MS, () => latest.refresh());

  const form = new Form(async (fields) => {
    const buyers = fields.required('dry-run-buyers', wholeNumber(1, MOST_BUYERS));
    const before = (await untilAnswered(newest))?.id;
    await untilAnswered(async (resent) => {
      // The API knows a repeat only while its run lasts, and a small run is over before the next try.
      const run = resent ? await newest() : undefined;
      const started = run?.cause === 'OPERATOR' && run.id !== before;
      latest.set(started ? run : await sendOnce('POST', url, { json: { buyers } }));
    }).catch((error) => {
      throw isRefusal(error, 'ALREADY_EXISTS') ? new Mistake(t.dryRun.anotherUnderWay) : error;
    });
  });

  return () => {
    const run = latest.value;
    return html`<section class="card stack" aria-labelledby="dry-run">
      <h2 id="dry-run">${t.dryRun.title}</h2>
      <p class="muted small">${t.dryRun.intro}</p>
      <form novalidate @submit=${form.submit}>
        <fieldset class="fields" ?disabled=${run?.state === 'RUNNING' && run.cause === 'OPERATOR'}>
          ${form.field('dry-run-buyers', t.dryRun.buyers, { value: USUAL_BUYERS, keyboard: 'numeric' })}
          ${form.buttons(t.dryRun.start)}
        </fieldset>
      </form>
      ${run ? progressOf(run) : nothing}
    </section>`;
  };
}

/** @param {DryRun} run */
function progressOf({ cause, state, buyers, ordered, refused, seconds, startedAt, detail }) {
  const [served, all] = [formatCount(ordered + refused), formatCount(buyers)];
  const verdicts = {
    RUNNING: t.dryRun.progress(served, all),
    DONE: t.dryRun.result(all, formatCount(Math.ceil(seconds * 10) / 10)),
    FAILED: t.dryRun.failed(served, all),
  };
  return html`<progress max=${buyers} value=${ordered + refused} aria-labelledby="dry-run"></progress>
    <p class="verdict" role=${state === 'RUNNING' ? 'timer' : 'status'}>${verdicts[state]}</p>
    ${detail ? html`<p class="muted small" lang="en">${detail}</p>` : nothing}
    ${factList([
      [t.dryRun.startedBy[cause], formatTime(startedAt)],
      [t.crowd.placed, formatCount(ordered)],
      [t.crowd.refused.SOLD_OUT, formatCount(refused)],
    ])}`;
}
