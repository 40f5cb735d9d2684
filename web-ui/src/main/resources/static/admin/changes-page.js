import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { auditTabs } from './audit-page.js';
import { differences } from './differences.js';
import { followList } from './operator.js';
import { pagedTable, pageHead, who } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{id: number, at: string, actor: string, action: string, subject: string, detail: string, before?: string}} Entry */

/** @type {Record<string, string>} */
const ACTIONS = t.changes.actions;

/**
 * In the log of access, an entry's detail is the text of one field.
 * @type {Record<string, string>}
 */
const FIELD_BY_SUBJECT = {
  key: 'scopes',
  buyer: 'reason',
  payment: 'reference',
  mail: 'count',
  webhooks: 'count',
  staff: 'role',
};

/**
 * Who changed what, from what to what.
 * @param {'catalog' | 'access'} log
 * @returns {import('../lib/app.js').Page}
 */
export const changesPage =
  (log) =>
  async ({ query, signal }) => {
    const partOf = log === 'catalog' ? query.get('partOf') : null;
    const changes = await followList(signal, `/${log}-changes`, { partOf });
    /** @type {import('./parts.js').Column<Entry>[]} */
    const columns = [
      [t.changes.subject, subjectOf, 'nowrap'],
      [t.change, ({ action }) => ACTIONS[action] ?? action, 'nowrap'],
      [
        t.changes.detail,
        (entry) =>
          differences(
            log === 'catalog' || /^(zone|rules|bulk)\./.test(entry.action) ? fieldsSet(entry) : textSet(entry),
          ),
      ],
      [t.by, ({ actor }) => who(actor), 'nowrap'],
      [t.when, ({ at }) => formatExactTime(at), 'number'],
    ];
    const view = () =>
      html`${pageHead(t.audit.title, partOf ? t.changes.ofImport : t.changes.intro)} ${auditTabs()}
        <div class="card">${pagedTable(changes, columns, partOf ? t.changes.notKept : t.changes.none)}</div>`;
    return { title: t.changes[log], view };
  };

/** @param {Entry} entry */
const subjectOf = ({ id, action, subject }) =>
  action === 'products.imported'
    ? html`<a href=${withQuery('#/catalog-changes', { partOf: id })}><b>${t.changes.seeImport}</b></a>`
    : action === 'bulk.started'
      ? html`<a href=${path`#/bulk-actions/${subject}`}><b>${t.bulk.one}</b></a>`
      : html`<b class="clipped" title=${subject}>${subject}</b>`;

/** @param {Entry} entry */
function fieldsSet({ detail, before = '{}' }) {
  const [set, replaced] = [JSON.parse(detail || '{}'), JSON.parse(before)];
  if ('delta' in set && 'total' in replaced) set.total = replaced.total + set.delta;
  return Object.entries(set)
    .map(([column, to]) => ({ column, from: replaced[column], to }))
    .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
}

/** @param {Entry} entry */
const textSet = ({ action, detail, before }) =>
  !detail
    ? []
    : [
        {
          column: action === 'buyer.restored' ? 'sale' : FIELD_BY_SUBJECT[action.split('.')[0]],
          from: before,
          to: detail,
        },
      ];
