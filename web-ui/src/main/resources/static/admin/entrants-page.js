import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path } from '../lib/http.js';
import { Activity } from '../lib/notices.js';
import { buyersPage } from './buyer-pages.js';
import { exportButton } from './download.js';
import { change, followList } from './operator.js';
import { pagedTable } from './parts.js';
import { Selection } from './selection.js';
import { t } from './text/index.js';

/** @typedef {{buyerId: string, email?: string, sku: string, quantity: number, state: keyof typeof t.entrants.states, member: boolean, blocked: boolean, joinedAt?: string}} Entrant */

const words = t.entrants;

export const entrantsPage = buyersPage('#/entrants', words, async (sale, { query, signal }) => {
  const url = path`/sales/${sale}/entrants`;
  const entrants = await followList(signal, url, { search: query.get('search') });
  const selection = new Selection(sale);
  const restoring = new Activity();

  /** @param {string} buyerId */
  const restore = (buyerId) =>
    restoring.run(async () => {
      await change('POST', `${url}/restorations`, { json: { buyerId } });
      await entrants.refresh().catch(leaveToPoll);
    });

  /** @type {import('./parts.js').Column<Entrant>[]} */
  const columns = [
    [t.buyer, ({ buyerId, email }) => selection.box([buyerId], html`<b>${email ?? buyerId}</b>`)],
    [t.items, ({ quantity, sku }) => `${quantity} × ${sku}`],
    [
      t.status,
      ({ buyerId, state, member, blocked }) =>
        html`<span class="row-actions"
          >${words.states[state]} ${member ? html`<span class="badge info">${words.member}</span>` : nothing}
          ${blocked ? html`<span class="badge">${t.blocks.blocked}</span>` : nothing}
          ${state === 'REMOVED' ? html`<button class="button" aria-disabled=${restoring.busy} @click=${() => restore(buyerId)}>${words.restore}</button>` : nothing}</span
        >`,
    ],
    [words.joined, ({ joinedAt }) => joinedAt && formatExactTime(joinedAt), 'number'],
  ];

  const shown = () => entrants.items.map(({ buyerId }) => buyerId);
  return {
    actions: () => exportButton(url.slice(1), () => ({})),
    view: () =>
      html`<div class="card stack">
          ${shown().length ? selection.box(shown(), words.allShown) : nothing}
          <div>${pagedTable(entrants, columns, words.none)}</div>
        </div>
        ${selection.bar()}`,
  };
});
