import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { poll } from '../lib/live.js';
import { fullName } from '../lib/options.js';
import { factList } from '../lib/widgets.js';
import { Form } from '../lib/form.js';
import { identifier, wholeNumber } from './inputs.js';
import { read, sendOnce } from './operator.js';
import { t } from './text/index.js';

/** @typedef {{id: string, buyers: number, answered: number, placed: number, refused: Record<string, number>, done: boolean}} Crowd */

const USUAL_BUYERS = 1000;
const MOST_BUYERS = 5000;
const PROGRESS_POLL_MS = 400;

/**
 * The sandbox's "Send a crowd".
 * @param {string} sale
 * @param {() => {sku: string, name: string, available: number}[]} products
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} refreshFigures
 */
export function crowdPanel(sale, products, signal, refreshFigures) {
  /** @type {Crowd | undefined} */
  let crowd;
  const running = () => crowd !== undefined && !crowd.done;
  const [fullest] = products().sort((a, b) => b.available - a.available);

  const form = new Form(async (fields) => {
    const json = {
      sale,
      sku: fields.required('sku', identifier),
      buyers: fields.required('buyers', wholeNumber(1, MOST_BUYERS)),
    };
    crowd = await sendOnce('POST', '/crowds', { json });
  });

  poll(signal, PROGRESS_POLL_MS, async () => {
    if (!crowd || crowd.done) return;
    // A gateway that has restarted no longer knows the crowd.
    const progress = await read(path`/crowds/${crowd.id}`).catch((error) =>
      error.status === 404 ? undefined : Promise.reject(error),
    );
    // The verdict and the stock figures appear together.
    if (progress?.done) await refreshFigures();
    crowd = progress;
  });

  return () => {
    if (!products().length) return nothing;
    /** @type {[string, string][]} */
    const choices = products().map((product) => [product.sku, fullName(product)]);
    return html`<section class="card stack" aria-labelledby="crowd">
      <h2 id="crowd">${t.crowd.title}</h2>
      <p class="muted small">${t.crowd.intro}</p>
      <form novalidate @submit=${form.submit}>
        <fieldset class="fields crowd" ?disabled=${running()}>
          ${form.field('sku', t.product, { choices, value: fullest?.sku })}
          ${form.field('buyers', t.crowd.buyers, { value: USUAL_BUYERS, keyboard: 'numeric' })}
          ${form.buttons(t.crowd.send)}
        </fieldset>
      </form>
      ${crowd ? progressOf(crowd) : nothing}
    </section>`;
  };
}

/** @param {Crowd} crowd */
function progressOf({ buyers, answered, placed, refused, done }) {
  /** @type {Record<string, string>} */
  const reasons = t.crowd.refused;
  return html`<progress max=${buyers} value=${answered} aria-labelledby="crowd"></progress>
    <p class="verdict" role=${done ? 'status' : 'timer'}>
      ${done ? t.crowd.verdict(formatCount(placed), formatCount(buyers)) : t.crowd.progress(formatCount(answered), formatCount(buyers))}
    </p>
    ${factList([
      [t.crowd.placed, formatCount(placed)],
      ...Object.entries(refused).map(
        ([code, count]) => /** @type {[string, string]} */ ([reasons[code] ?? code, formatCount(count)]),
      ),
    ])}`;
}
