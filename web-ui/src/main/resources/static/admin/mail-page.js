import { formatExactTime } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { Activity, announce } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { emptyState, moreButton } from '../lib/widgets.js';
import { PagedList } from '../lib/live.js';
import { change, followList, read } from './operator.js';
import { pagedTable, pageHead, setUpTabs } from './parts.js';
import { openSearch } from './search.js';
import { t } from './text/index.js';

/** @typedef {{state: keyof typeof t.mail.states, kind: keyof typeof t.mail.kinds, to: string, at: string, failure?: string}} Entry */

const words = t.mail;
const TONES = { WAITING: 'wait', SENT: 'good', REFUSED: 'wait', OUTDATED: '' };

/** @type {import('./parts.js').Column<Entry>[]} */
const COLUMNS = [
  [words.to, ({ to }) => html`<b>${to}</b>`],
  [words.about, ({ kind }) => words.kinds[kind]],
  [
    t.status,
    ({ state, failure }) =>
      html`<div>
        <span class="badge ${TONES[state]}">${words.states[state]}</span>
        <p class="muted small" lang="en">${failure}</p>
      </div>`,
  ],
  [t.when, ({ at }) => formatExactTime(at), 'number'],
];

/** @param {{to: string, subject: string, text: string, at: string}} mail */
const letter = ({ to, subject, text, at }) =>
  html`<details class="card">
    <summary><b>${subject}</b> <span class="muted small">${to} · ${formatExactTime(at)}</span></summary>
    <p class="letter">${text}</p>
  </details>`;

/** @type {import('../lib/app.js').Page} */
export async function mailPage(visit) {
  const [search, letters] = await Promise.all([
    openSearch(visit, {
      address: '#/mail',
      parsers: { to: String, state: String },
      listFor: (terms) => /** @type {PagedList<Entry>} */ (new PagedList(read, '/outgoing-mail', terms)),
    }),
    shop.sandbox ? followList(visit.signal, '/mail') : undefined,
  ]);
  const retrying = new Activity();
  const retry = () =>
    retrying.run(async () => {
      await change('POST', '/outgoing-mail/retries');
      announce({ text: words.retried });
      await search.list().refresh();
    });
  const hasRefused = () => search.list().items.some(({ state }) => state === 'REFUSED');
  const view = () =>
    html`${pageHead(words.title, words.intro, hasRefused() && html`<button class="button" aria-disabled=${retrying.busy} @click=${retry}>${words.retry}</button>`)}
      ${setUpTabs()}
      ${
        letters
          ? html`<h2>${words.inSandbox}</h2>
              ${letters.items.length ? letters.items.map(letter) : html`<div class="card">${emptyState(nothing, words.none)}</div>`}${moreButton(letters)}
              <h2>${words.queue}</h2>`
          : nothing
      }
      ${search.view([
        ['to', words.to],
        ['state', t.status, { choices: [['', t.anyStatus], ...Object.entries(words.states)] }],
      ])}
      <div class="card">${pagedTable(search.list(), COLUMNS, words.none)}</div>`;
  return { title: words.title, view };
}
