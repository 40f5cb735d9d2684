import { Form } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { Problem, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { Activity, refusal } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { callout } from '../lib/widgets.js';
import { fileFields, mistakesIn, readFile, sendFile } from './csv-file.js';
import { orderTabs } from './orders-page.js';
import { figure, orderLink, pageHead, table } from './parts.js';
import { t } from './text/index.js';

/** @import {CsvFile} from './csv-file.js' */
/** @typedef {{row: number, orderId: string, reference: string, code?: string}} Entry */
/** @typedef {{fulfilled: number, unchanged: number, refused: number, blank: number, entries: Entry[]}} Tally */

/** @type {import('./parts.js').Column<Entry>[]} */
const COLUMNS = [
  [t.order, ({ orderId }) => orderLink(orderId), 'nowrap'],
  [t.tracking.number, ({ reference }) => reference],
  [
    t.status,
    ({ code }) => (code ? html`<span class="mistake">${refusal(code, t.tracking.refusals)}</span>` : t.tracking.ships),
  ],
  [t.import.row, ({ row }) => row, 'number'],
];

/** @type {import('../lib/app.js').Page} */
export async function trackingPage() {
  /** @type {{errors: import('../lib/http.js').CellError[]} | {tally: Tally, previewOf?: CsvFile} | undefined} */
  let result;
  const importing = new Activity();

  /**
   * @param {CsvFile} file
   * @param {boolean} dryRun
   */
  async function submit(file, dryRun) {
    try {
      result = {
        tally: await sendFile(withQuery('/fulfilment-imports', { dryRun }), file),
        previewOf: dryRun ? file : undefined,
      };
    } catch (error) {
      if (!(error instanceof Problem && error.errors.length)) throw error;
      result = { errors: error.errors };
    }
  }

  const form = new Form(async (fields, element) => {
    result = undefined;
    await submit(await readFile(fields, new FormData(element)), true);
  });

  function forgetResult() {
    result = undefined;
    redraw();
  }

  function outcome() {
    if (!result) return nothing;
    if ('errors' in result) return mistakesIn(result.errors);
    const { previewOf, tally } = result;
    const { fulfilled, unchanged, refused, blank, entries } = tally;
    const confirm = html`<button
      class="button primary"
      aria-disabled=${importing.busy}
      @click=${() => previewOf && importing.run(() => submit(previewOf, false))}
    >
      ${t.tracking.confirm(formatCount(fulfilled))}
    </button>`;
    const verdict = previewOf
      ? callout('', fulfilled ? t.import.previewOnly : t.tracking.nothingToDo, fulfilled ? confirm : nothing)
      : callout('good', t.tracking.done);
    return html`${verdict}
      <dl class="figures">
        ${figure(previewOf ? t.tracking.toFulfil : t.tracking.fulfilled, formatCount(fulfilled))}
        ${figure(t.tracking.refused, formatCount(refused))} ${figure(t.tracking.unchanged, formatCount(unchanged))}
        ${figure(t.tracking.blank, formatCount(blank))}
      </dl>
      ${entries.length ? html`<div class="card stack">${entries.length < fulfilled + refused ? html`<p class="muted small">${t.import.firstChanges(entries.length)}</p>` : nothing}${table(entries, COLUMNS)}</div>` : nothing}`;
  }

  const view = () =>
    html`${pageHead(t.orders, t.tracking.intro)} ${orderTabs()}
      <form class="card" novalidate @submit=${form.submit} @change=${forgetResult}>
        <fieldset class="fields" ?disabled=${form.busy || importing.busy}>
          ${fileFields(form, t.tracking.fileHint)} ${form.buttons(form.busy ? t.import.checking : t.import.preview)}
        </fieldset>
      </form>
      <div class="stack" aria-live="polite">${outcome()}</div>`;
  return { title: t.tracking.title, view };
}
