import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { formatCount } from '../lib/language.js';
import { Activity, announce } from '../lib/notices.js';
import { emptyState } from '../lib/widgets.js';
import { change, followList } from './operator.js';
import { orderLink, pagedTable, pageHead, setUpTabs, table } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{id: string, origin: string, waiting: number, failing: number, givenUp: number}} Receiver */
/** @typedef {{eventId: number, receiver: string, orderId: string, type: string, attempts: number, failure: string, at: string, nextAttemptAt?: string}} Failure */

const words = t.webhooks;

/** @type {import('../lib/app.js').Page} */
export async function webhooksPage({ signal }) {
  const [receivers, failures] = await Promise.all([
    followList(signal, '/webhooks'),
    followList(signal, '/webhooks/failures'),
  ]);
  const retrying = new Activity();

  /**
   * @param {string} label
   * @param {{receiver: string, eventId?: number}} json
   */
  function retryButton(label, json) {
    const retry = async () => {
      const { count } = await change('POST', '/webhooks/retries', { json });
      announce({ text: words.retried(formatCount(count)) });
      await Promise.all([receivers.refresh(), failures.refresh()]);
    };
    return html`<button class="button" aria-disabled=${retrying.busy} @click=${() => retrying.run(retry)}>
      ${label}
    </button>`;
  }

  /** @param {string} id is shown with its number, as two receivers can share a host */
  function nameOf(id) {
    const index = receivers.items.findIndex((receiver) => receiver.id === id);
    return index < 0 ? undefined : `${index + 1}. ${receivers.items[index].origin}`;
  }

  /** @type {import('./parts.js').Column<Receiver>[]} */
  const receiverColumns = [
    [words.receiver, ({ id }) => html`<b>${nameOf(id)}</b>`],
    [words.waiting, ({ waiting }) => formatCount(waiting), 'number'],
    [words.failing, ({ failing }) => formatCount(failing), 'number'],
    [words.givenUp, ({ givenUp }) => formatCount(givenUp), 'number'],
    [
      words.action,
      ({ id, failing, givenUp }) => (failing + givenUp ? retryButton(words.retryAll, { receiver: id }) : undefined),
      'number',
    ],
  ];

  /** @type {import('./parts.js').Column<Failure>[]} */
  const failureColumns = [
    [
      words.event,
      ({ orderId, type }) =>
        html`<div>
          ${orderLink(orderId)}
          <p class="muted small">${type}</p>
        </div>`,
    ],
    [words.receiver, ({ receiver }) => nameOf(receiver)],
    [
      words.lastAttempt,
      ({ failure, at }) =>
        html`<div>
          <span lang="en">${failure}</span>
          <p class="muted small">${formatExactTime(at)}</p>
        </div>`,
    ],
    [words.attempts, ({ attempts }) => formatCount(attempts), 'number'],
    [
      words.nextAttempt,
      ({ nextAttemptAt }) =>
        nextAttemptAt ? formatExactTime(nextAttemptAt) : html`<span class="badge wait">${words.givenUp}</span>`,
      'number',
    ],
    [words.action, ({ receiver, eventId }) => retryButton(words.retry, { receiver, eventId }), 'number'],
  ];

  const view = () =>
    html`${pageHead(words.title, words.intro)} ${setUpTabs()}
    ${
      receivers.items.length
        ? html`<div class="card">${table(receivers.items, receiverColumns)}</div>
            <h2>${words.failures}</h2>
            <div class="card">${pagedTable(failures, failureColumns, words.noFailures)}</div>`
        : html`<div class="card">${emptyState(nothing, words.noReceivers)}</div>`
    }`;
  return { title: words.title, view };
}
