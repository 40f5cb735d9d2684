import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { PagedList } from '../lib/live.js';
import { Activity } from '../lib/notices.js';
import { emptyState, moreButton } from '../lib/widgets.js';
import { buyersPage } from './buyer-pages.js';
import { read } from './operator.js';
import { linkTo } from './parts.js';
import { Selection } from './selection.js';
import { t } from './text/index.js';

/** @typedef {{id: string, reason: keyof typeof t.lookalikes.reasons, shared?: string, size: number, buyerIds: string[], emails: Record<string, string>}} Group */

const SEARCH_TIMEOUT_MS = 60_000;
const MOST_SHOWN_OPEN = 12;
const words = t.lookalikes;

/** The list is costly, and is read again only when asked. */
export const lookalikesPage = buyersPage('#/lookalikes', words, async (sale) => {
  /** @type {PagedList<Group>} */
  const groups = await new PagedList(
    (url) => read(url, { timeoutMs: SEARCH_TIMEOUT_MS }),
    path`/sales/${sale}/lookalikes`,
  ).refresh();
  const selection = new Selection(sale);
  const looking = new Activity();

  /** @param {Group} group */
  function card({ reason, shared, size, buyerIds, emails }) {
    const members = html`<ul class="members">
      ${buyerIds.map(
        (buyerId) =>
          html`<li>
            ${selection.box([buyerId], Object.hasOwn(emails, buyerId) ? emails[buyerId] : buyerId)}
            ${linkTo(withQuery('#/orders', { buyerId }), t.orders)}
          </li>`,
      )}
    </ul>`;
    const heading = html`<b>${words.reasons[reason](formatCount(size))}</b> <span class="muted">${shared}</span>`;
    return html`<section class="card stack group">
      ${selection.box(buyerIds, heading)}
      ${buyerIds.length < size ? html`<p class="muted">${words.partly(formatCount(buyerIds.length))}</p>` : nothing}
      ${
        buyerIds.length > MOST_SHOWN_OPEN
          ? html`<details>
              <summary>${words.showEach}</summary>
              ${members}
            </details>`
          : members
      }
    </section>`;
  }

  return {
    actions: () =>
      html`<button class="button" aria-disabled=${looking.busy} @click=${() => looking.run(() => groups.refresh())}>
        ${words.again}
      </button>`,
    view: () =>
      html`${groups.items.length ? whole(groups.items).map(card) : html`<div class="card">${emptyState(nothing, words.none)}</div>`}
      ${moreButton(groups)} ${selection.bar()}`,
  };
});

/** @param {Group[]} parts of which a large group has several */
function whole(parts) {
  /** @type {Map<string, Group>} */
  const byId = new Map();
  for (const part of parts) {
    const { buyerIds = [], emails } = byId.get(part.id) ?? {};
    byId.set(part.id, {
      ...part,
      buyerIds: [...new Set([...buyerIds, ...part.buyerIds])],
      emails: { ...emails, ...part.emails },
    });
  }
  return [...byId.values()];
}
