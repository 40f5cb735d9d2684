import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { backLink, factList } from '../lib/widgets.js';
import { buyersPage } from './buyer-pages.js';
import { followList, read, readList } from './operator.js';
import { linkTo, pagedTable, pageHead, who } from './parts.js';
import { describe, STEPS } from './selection.js';
import { t } from './text/index.js';

/** @typedef {{id: string, sale: string, block: boolean, remove: boolean, refund: boolean, reason: string, actor: string, startedAt: string, state: 'RUNNING' | 'DONE', buyers: number, done: number}} BulkAction */

const POLL_MS = 1000;
const words = t.bulk;

/** @param {BulkAction} action */
const stepsOf = (action) =>
  STEPS.filter((step) => action[step])
    .map((step) => words.steps[step])
    .join(' · ');

/** @param {BulkAction} action */
const progressOf = ({ state, done, buyers }) => words.progress[state](formatCount(done), formatCount(buyers));

/** @type {import('./parts.js').Column<BulkAction>[]} */
const COLUMNS = [
  [t.action, (action) => html`<a href=${path`#/bulk-actions/${action.id}`}><b>${stepsOf(action)}</b></a>`],
  [t.reason, ({ reason }) => reason],
  [t.status, progressOf],
  [t.by, ({ actor }) => who(actor)],
  [t.when, ({ startedAt }) => formatExactTime(startedAt), 'number'],
];

export const bulkActionsPage = buyersPage('#/bulk-actions', words, async (sale, { signal }) => {
  const actions = await followList(signal, path`/sales/${sale}/bulk-actions`);
  return { view: () => html`<div class="card">${pagedTable(actions, COLUMNS, words.none)}</div>` };
});

/** @type {import('../lib/app.js').Page} */
export async function bulkActionPage({ id, signal }) {
  const url = path`/bulk-actions/${id}`;
  /** @type {Remote<BulkAction>} */
  const action = await Remote.load(() => read(url));
  const results = await readList(`${url}/results`);
  const { sale } = action.value;
  let complete = action.value.state === 'DONE';
  poll(signal, POLL_MS, async () => {
    if (complete) return;
    // In this order, so that the results are never older than the word that it has ended.
    const latest = await read(url);
    await results.refresh();
    action.set(latest);
    complete = latest.state === 'DONE';
  });

  /** @type {import('./parts.js').Column<import('./selection.js').Result>[]} */
  const columns = [
    [
      t.buyer,
      ({ buyerId, email }) => linkTo(withQuery('#/orders', { buyerId, sale }), html`<b>${email ?? buyerId}</b>`),
    ],
    [
      words.result,
      (result) => html`<span class=${result.failed || result.sent ? 'mistake' : ''}>${describe(result)}</span>`,
    ],
  ];

  function view() {
    const { state, buyers, done, reason, actor, startedAt } = action.value;
    return html`${backLink(withQuery('#/bulk-actions', { sale }), words.title)}
      ${pageHead(words.one, stepsOf(action.value))}
      <section class="card stack" aria-label=${t.status}>
        <progress max=${buyers} value=${done} aria-label=${words.one}></progress>
        <p class="verdict" role=${state === 'RUNNING' ? 'timer' : 'status'}>${progressOf(action.value)}</p>
        ${factList([
          [t.sale, sale],
          [t.reason, reason],
          [t.by, who(actor)],
          [t.when, formatExactTime(startedAt)],
        ])}
      </section>
      <div class="card">${pagedTable(results, columns, '')}</div>`;
  }
  return { title: words.one, view };
}
