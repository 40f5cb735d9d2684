import { formatTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { untilAnswered } from '../lib/retry.js';
import { block, buyerMeantBy } from './blocking.js';
import { Form, Mistake } from '../lib/form.js';
import { identifier, text } from './inputs.js';
import { change, followList, sendOnce } from './operator.js';
import { accessTabs, pagedTable, pageHead, who } from './parts.js';
import { removalButton } from './removal.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Column} from './parts.js' */

/** @type {Page} */
export async function keysPage({ signal }) {
  const keys = await followList(signal, '/keys');
  /** @type {{name: string, token: string} | undefined} */
  let created;

  const form = new Form(async (fields, element) => {
    const scopes = new FormData(element).getAll('scopes');
    const name = fields.required('name', (typed) => {
      if (!scopes.length) throw new Mistake(t.keys.needsScope);
      return identifier(typed);
    });
    const wasListed = keys.items.some((key) => key.name.toLowerCase() === name.toLowerCase());
    try {
      created = await untilAnswered((resent) =>
        sendOnce('POST', '/keys', { json: { name, scopes } }).catch((error) => {
          if (!isRefusal(error, 'ALREADY_EXISTS')) throw error;

          throw new Mistake(resent && !wasListed ? t.keys.tokenLost(name) : t.keys.nameInUse(name));
        }),
      );
      element.reset();
    } finally {
      keys.refresh().catch(leaveToPoll);
    }
  });

  /** @type {Column<{name: string, scopes: string[], createdAt: string}>[]} */
  const columns = [
    [t.name, ({ name }) => html`<b>${name}</b>`],
    [t.keys.scopes, ({ scopes }) => scopes.join(', ')],
    [t.keys.created, ({ createdAt }) => formatTime(createdAt)],
    [
      t.action,
      (key) =>
        removalButton(keys, key, {
          label: t.keys.revoke,
          question: t.keys.question(key.name),
          consequence: t.keys.consequence,
          remove: () =>
            change('DELETE', path`/keys/${key.name}`).then(() => created?.name === key.name && (created = undefined)),
        }),
      'number',
    ],
  ];

  const secret = () =>
    created
      ? html`<div class="callout good">
          ${icon('key')}
          <p><b>${t.keys.shownOnce(created.name)}</b><code class="secret">${created.token}</code></p>
        </div>`
      : nothing;
  const view = () =>
    html`${pageHead(t.access, t.keys.intro)} ${accessTabs()}
      <div class="panels uneven">
        <form class="card stack" novalidate @submit=${form.submit}>
          <h2>${t.keys.new}</h2>
          <fieldset class="stack">
            <legend>${t.keys.scopes}</legend>
            ${Object.entries(t.keys.scopeHints).map(
              ([scope, hint]) =>
                html`<label class="choice"
                  ><input type="checkbox" name="scopes" value=${scope} /><span
                    ><code>${scope}</code> <span class="muted small">${hint}</span></span
                  ></label
                >`,
            )}
          </fieldset>
          ${form.field('name', t.name, { hint: t.forExample('warehouse') })} ${form.buttons(t.keys.create)}
          <div role="status">${secret()}</div>
        </form>
        <div class="card">${pagedTable(keys, columns, t.keys.none)}</div>
      </div>`;
  return { title: t.keys.title, view };
}

/** @type {Page} */
export async function blockedBuyersPage({ signal }) {
  const blocked = await followList(signal, '/blocked-buyers');
  const form = new Form(async (fields, element) => {
    const [typed, reason] = [fields.required('buyerId', String), fields.required('reason', text)];
    const buyerId = await buyerMeantBy(typed);
    if (!buyerId) return;
    await block(buyerId, reason);
    element.reset();
    blocked.refresh().catch(leaveToPoll);
  });

  /** @type {Column<{buyerId: string, reason: string, at: string, actor: string}>[]} */
  const columns = [
    [t.buyer, ({ buyerId }) => html`<a href=${withQuery('#/orders', { buyerId })}>${buyerId}</a>`],
    [t.reason, ({ reason }) => reason],
    [t.by, ({ actor }) => who(actor), 'nowrap'],
    [t.when, ({ at }) => formatTime(at)],
    [
      t.action,
      (row) =>
        removalButton(blocked, row, {
          label: t.blocks.unblock,
          question: t.blocks.question(row.buyerId),
          consequence: t.blocks.consequence,
          remove: () => change('POST', '/blocked-buyers/removals', { json: { buyerId: row.buyerId } }),
        }),
      'number',
    ],
  ];

  const view = () =>
    html`${pageHead(t.access, t.blocks.intro)} ${accessTabs()}
      <form class="filters" novalidate @submit=${form.submit}>
        ${form.field('buyerId', t.buyer)} ${form.field('reason', t.reason)} ${form.buttons(t.blocks.block)}
      </form>
      <div class="card">${pagedTable(blocked, columns, t.blocks.none)}</div>`;
  return { title: t.blocks.title, view };
}
