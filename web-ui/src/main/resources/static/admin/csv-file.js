// What the pages that take a CSV file share: choosing it, sending it, and listing its mistakes.
import { Mistake } from '../lib/form.js';
import { html } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { sentences } from '../lib/language.js';
import { refusal } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { labelOf } from './differences.js';
import { sendOnce } from './operator.js';
import { table } from './parts.js';
import { t } from './text/index.js';

/** @import {CellError} from '../lib/http.js' */
/** @import {Column} from './parts.js' */
/** @typedef {{bytes: ArrayBuffer, charset: string}} CsvFile */

const MAX_BYTES = 20 * 1024 * 1024;
const MISTAKES_LISTED = 100;
const IMPORT_TIMEOUT_MS = 180_000;

/**
 * For these the API's own sentence speaks of its parameters.
 * @type {Record<string, string>}
 */
const OWN_WORDS = t.import.mistakes;

/** @type {Column<CellError>[]} */
const ERROR_COLUMNS = [
  [t.import.problem, ({ code = '', detail }) => OWN_WORDS[code] ?? html`<span lang="en">${detail}</span>`],
  [t.import.row, ({ row }) => row, 'number'],
  [t.import.column, ({ column }) => column && labelOf(column), 'nowrap'],
];

/**
 * @param {import('../lib/form.js').Form} form
 * @param {string} hint
 */
export const fileFields = (form, hint) =>
  html`${form.field('file', t.import.file, { type: 'file', hint })}
  ${form.field('charset', t.import.charset, { choices: Object.entries(t.import.charsets) })}`;

/**
 * @param {import('../lib/form.js').Fields} fields
 * @param {FormData} chosen
 * @returns {Promise<CsvFile>}
 */
export async function readFile(fields, chosen) {
  const file = /** @type {File} */ (chosen.get('file'));
  const charset = fields.required('charset', String);
  // Read once, so that what is imported is what was previewed. A file saved since it was chosen cannot be read.
  const bytes = file.size > MAX_BYTES ? undefined : await file.arrayBuffer().catch(() => undefined);
  const ready = fields.required('file', () => {
    if (!bytes) throw new Mistake(file.size > MAX_BYTES ? t.import.tooLarge : t.import.chooseAgain);
    return bytes;
  });
  return { bytes: ready, charset };
}

/**
 * @param {string} url
 * @param {CsvFile} file
 */
export function sendFile(url, { bytes, charset }) {
  const call = {
    body: bytes,
    headers: { 'Content-Type': `text/csv; charset=${charset}` },
    timeoutMs: IMPORT_TIMEOUT_MS,
  };
  return untilAnswered(() => sendOnce('POST', url, call), IMPORT_TIMEOUT_MS);
}

/** @param {CellError[]} errors */
export const mistakesIn = (errors) =>
  html`<div class="callout bad">
      ${icon('alert')}
      <p>${sentences(refusal('INVALID_IMPORT'), errors.length >= MISTAKES_LISTED && t.import.firstMistakes)}</p>
    </div>
    <div class="card">${table(errors, ERROR_COLUMNS)}</div>`;
