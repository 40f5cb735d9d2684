import { html } from '../lib/html.js';
import { withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { Activity } from '../lib/notices.js';
import { read } from './operator.js';
import { t } from './text/index.js';

const EXPORT_TIMEOUT_MS = 10 * 60_000;

const exporting = new Activity();

/**
 * Saves what a search finds as a CSV file.
 * @param {string} list its address below /api/admin/
 * @param {() => Record<string, string | null> | false} filters false while they cannot be read
 */
export function exportButton(list, filters) {
  function click() {
    const chosen = filters();
    if (chosen) exporting.run(() => download(list, chosen));
  }
  return html`<button class="button" aria-disabled=${exporting.busy} @click=${click}>
    ${icon('download')}${exporting.busy ? t.exporting : t.exportCsv}
  </button>`;
}

/**
 * A link cannot carry the token, so the file is fetched and then saved. One that breaks off is not saved at all.
 * @param {string} list
 * @param {Record<string, string | null>} filters
 */
async function download(list, filters) {
  const file = await read(withQuery(`/${list}`, filters), {
    headers: { Accept: 'text/csv' },
    timeoutMs: EXPORT_TIMEOUT_MS,
    read: (response) => response.blob(),
  });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), {
    href,
    download: `${list.replace('sales/', '').replace('/', '-')}.csv`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
