import { onward } from '../lib/app.js';
import { html } from '../lib/html.js';
import { isRefusal, Problem } from '../lib/http.js';
import { Activity, announce, warn } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { ask } from '../lib/widgets.js';
import { sendOnce } from './operator.js';
import { t } from './text/index.js';

const deleting = new Activity();

/**
 * Asks, deletes a sale, a listing or a product, and then leaves its page.
 * @param {keyof typeof t.deletion.kinds} kind
 * @param {{name: string, url: string, then: string}} subject `then` is the page to go to
 */
export function deleteButton(kind, { name, url, then }) {
  const { consequence, inUse } = t.deletion.kinds[kind];
  async function remove() {
    const goOn = onward();
    try {
      await untilAnswered(() => sendOnce('DELETE', url));
    } catch (error) {
      if (isRefusal(error, 'IN_USE')) return warn({ text: inUse });
      // It is gone either way, whether by a send whose answer was lost or by someone else.
      if (!(error instanceof Problem && error.status === 404)) throw error;
    }
    // A notice does not outlive a move, so this one waits for it.
    const tell = () => announce({ text: t.deletion.done(name) });
    if (goOn(then)) addEventListener('move', tell, { once: true });
    else tell();
  }
  async function click() {
    const question = {
      title: t.deletion.question(name),
      body: html`<p>${consequence}</p>`,
      yes: t.deletion.delete,
      no: common.cancel,
    };
    if (await ask(question)) await deleting.run(remove);
  }
  return html`<button class="button" aria-disabled=${deleting.busy} @click=${click}>${t.deletion.delete}</button>`;
}
