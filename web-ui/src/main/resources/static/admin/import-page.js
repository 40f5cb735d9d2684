import { html, nothing } from '../lib/html.js';
import { Problem, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatCount, sentences } from '../lib/language.js';
import { Activity, warn } from '../lib/notices.js';

import { redraw } from '../lib/screen.js';
import { fileFields, mistakesIn, readFile, sendFile } from './csv-file.js';
import { differences } from './differences.js';
import { Form } from '../lib/form.js';
import { examplePrice } from './inputs.js';

import { figure, pageHead, saleChoices, table } from './parts.js';
import { t } from './text/index.js';

/** @import {CellError} from '../lib/http.js' */
/** @import {Column} from './parts.js' */
/** @import {FieldChange} from './differences.js' */
/** @typedef {{row: number, sku?: string, listing?: string, action: 'CREATE' | 'UPDATE', fields: FieldChange[]}} Change */
/** @typedef {{row: number, code: string, subject: string, detail: string, more?: number}} Note */
/** @typedef {{created: number, updated: number, unchanged: number}} Counts */
/** @typedef {Counts & {listings?: Counts, changes?: Change[], listingChanges?: Change[], notes: Note[], plan?: string}} Tally */
/** @typedef {{bytes: ArrayBuffer, charset: string, setTotals: boolean, sale: string | null}} Upload */

/** @type {Column<Change>[]} */
const CHANGE_COLUMNS = [
  [t.import.row, ({ row }) => row, 'number'],
  [
    t.change,
    ({ action }) =>
      html`<span class="badge ${action === 'CREATE' ? 'good' : 'info'}">${t.import.actions[action]}</span>`,
  ],
  [t.import.values, ({ fields }) => differences(fields)],
];

/** @type {Column<Note>[]} */
const NOTE_COLUMNS = [
  [t.import.note, wordsOf],
  [t.import.row, ({ row }) => row, 'number'],
];

/** @param {Note} note */
function wordsOf({ code, subject, detail, more }) {
  const own = t.import.notes[code]?.replace('{}', () => subject);
  return own ? sentences(own, more && t.import.moreNotes(formatCount(more))) : detail;
}

/**
 * @param {string} title
 * @param {Column<Change>} first
 * @param {Counts | undefined} counts
 * @param {Change[]} [changes]
 */
const changesCard = (title, first, counts, changes = []) =>
  counts && changes.length
    ? html`<div class="card stack">
        <h2>${title}</h2>
        ${changes.length < counts.created + counts.updated ? html`<p class="muted small">${t.import.firstChanges(changes.length)}</p>` : nothing}
        ${table(changes, [first, ...CHANGE_COLUMNS])}
      </div>`
    : nothing;

/** @type {import('../lib/app.js').Page} */
export async function importPage() {
  const sales = await saleChoices(t.noSale, null);
  /** @type {{errors: CellError[]} | {tally: Tally, previewOf?: Upload} | undefined} */
  let result;
  const importing = new Activity();

  /**
   * @param {Upload} upload
   * @param {Tally} [preview] the one to carry out; with none, this is a preview
   */
  async function submit(upload, preview) {
    const dryRun = !preview;
    const url = withQuery('/product-imports', {
      dryRun,
      plan: preview?.plan,
      setTotals: upload.setTotals,
      sale: upload.sale,
    });

    try {
      const tally = await sendFile(url, upload);
      // A repeat finds nothing left to change. What was changed is what the preview showed.
      result = preview ? { tally: preview } : { tally, previewOf: upload };
    } catch (error) {
      if (error instanceof Problem && error.code === 'EDIT_CONFLICT') {
        await submit(upload);
        return warn({ text: t.import.outdated });
      }
      if (!(error instanceof Problem && error.errors.length)) throw error;
      result = { errors: error.errors };
    }
    showOutcome();
  }

  const form = new Form(async (fields, element) => {
    result = undefined;
    const chosen = new FormData(element);
    await submit({
      ...(await readFile(fields, chosen)),
      setTotals: chosen.has('setTotals'),
      sale: fields.optional('sale', String),
    });
  });

  function forgetResult() {
    result = undefined;
    redraw();
  }

  /**
   * @param {Upload} upload
   * @param {Tally} preview
   */
  const importButton = (upload, preview) =>
    html`<button
      class="button primary"
      aria-disabled=${importing.busy}
      @click=${() => importing.run(() => submit(upload, preview))}
    >
      ${importing.busy ? t.import.importing : t.import.confirm}
    </button>`;

  function outcome() {
    if (!result) return nothing;
    if ('errors' in result) return mistakesIn(result.errors);
    const { created, updated, unchanged, listings, changes, listingChanges, notes } = result.tally;
    const listingsChanged = listings ? listings.created + listings.updated : 0;
    const { previewOf } = result;
    const figures = html`<dl class="figures">
        ${figure(t.import.created, formatCount(created))} ${figure(t.import.updated, formatCount(updated))}
        ${figure(t.import.unchanged, formatCount(unchanged))}
        ${listings ? figure(t.import.listingsChanged, formatCount(listingsChanged)) : nothing}
      </dl>
      ${
        notes.length
          ? html`<div class="card stack">
              <h2>${t.import.notesTitle}</h2>
              ${table(notes, NOTE_COLUMNS)}
            </div>`
          : nothing
      }`;
    if (!previewOf || created + updated + listingsChanged === 0) {
      return html`<div class="callout good">
          ${icon('check')}
          <p class="message">${previewOf ? t.import.nothingToDo : t.import.done}</p>
          <a class="button" href="#/products">${t.products}</a>
        </div>
        ${figures}`;
    }
    return html`<div class="callout">
        ${icon('upload')}
        <p class="message">${t.import.previewOnly}</p>
        ${importButton(previewOf, result.tally)}
      </div>
      ${figures}
      ${changesCard(t.listing.all, [t.listing.id, ({ listing }) => html`<code>${listing}</code>`], listings, listingChanges)}
      ${changesCard(t.products, [t.sku, ({ sku }) => html`<code>${sku}</code>`], result.tally, changes)}`;
  }

  const view = () =>
    html`${pageHead(t.import.title, t.import.intro)}
      <div class="panels">
        <form class="card" novalidate @submit=${form.submit} @change=${forgetResult}>
          <fieldset class="stack" ?disabled=${form.busy || importing.busy}>
            ${fileFields(form, t.import.fileHint)}
            ${form.field('sale', t.import.sale, { choices: sales, hint: t.import.saleHint })}
            <label class="choice"><input type="checkbox" name="setTotals" />${t.import.setTotals}</label>
            ${form.buttons(form.busy ? t.import.checking : t.import.preview)}
          </fieldset>
        </form>
        <section class="card stack" aria-labelledby="format">
          <h2 id="format">${t.import.format}</h2>
          <p class="sample">
            <code>sku,name,price,total,sale<br />cap-01,Wool Cap,${examplePrice()},250,winter-drop</code>
          </p>
          ${t.import.formatNotes.map((note) => html`<p class="muted small">${note}</p>`)}
        </section>
      </div>
      <div id="outcome" class="stack" aria-live="polite">${outcome()}</div>`;
  return { title: t.import.title, view };
}

/** On a phone it is below the form and the notes, off the screen. */
function showOutcome() {
  redraw();
  queueMicrotask(() => document.querySelector('#outcome > *')?.scrollIntoView({ block: 'center' }));
}
