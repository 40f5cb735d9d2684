import { html } from '../lib/html.js';
import { Activity } from '../lib/notices.js';
import { common } from '../lib/text/index.js';
import { ask } from '../lib/widgets.js';

const removing = new Activity();

/**
 * A row's button that asks first, and then takes the row off its list.
 * @param {import('../lib/live.js').PagedList<unknown>} list
 * @param {unknown} row
 * @param {{label: string, question: string, consequence: string, remove: () => Promise<unknown>}} removal
 */
export function removalButton(list, row, { label, question, consequence, remove }) {
  async function click() {
    if (await ask({ title: question, body: html`<p>${consequence}</p>`, yes: label, no: common.cancel })) {
      await removing.run(() => remove().then(() => list.drop(row)));
    }
  }
  return html`<button class="button" aria-disabled=${removing.busy} @click=${click}>${label}</button>`;
}
