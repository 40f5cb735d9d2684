import { formatExactTime, now } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatMoney } from '../lib/money.js';
import { Form } from './form.js';
import { identifier } from './inputs.js';
import { read, readList } from './operator.js';
import { pagedTable, pageHead, table, tabs, who } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{check: string, sku?: string, detail: string}} Finding */

const AUDIT_TIMEOUT_MS = 180_000;

/** @type {import('./parts.js').Column<Finding>[]} */
const FINDING_COLUMNS = [
  [t.audit.finding, ({ detail }) => html`<span lang="en">${detail}</span>`],
  [t.audit.check, ({ check }) => check, 'nowrap'],
  [t.sku, ({ sku }) => sku && html`<a href=${path`#/products/${sku}`}>${sku}</a>`, 'nowrap'],
];

/** @type {Record<string, string>} */
const ACTIONS = t.changes.actions;

/**
 * @param {(detail: string) => unknown} describe
 * @returns {import('./parts.js').Column<{at: string, actor: string, action: string, subject: string, detail?: string}>[]}
 */
const changeColumns = (describe) => [
  [t.changes.subject, ({ subject }) => html`<b class="clipped" title=${subject}>${subject}</b>`, 'nowrap'],
  [t.change, ({ action }) => ACTIONS[action] ?? action, 'nowrap'],
  [t.changes.detail, ({ detail }) => (detail ? describe(detail) : undefined)],
  [t.by, ({ actor }) => who(actor), 'nowrap'],
  [t.when, ({ at }) => formatExactTime(at), 'number'],
];

/** @param {string} json the fields that an edit of the catalogue set */
function fieldsSet(json) {
  /** @param {[string, unknown]} field */
  function shown([name, value]) {
    if (typeof value === 'number' && (name === 'price' || name === 'amount')) return formatMoney(value);
    return typeof value === 'string' ? value : JSON.stringify(value ?? undefined);
  }
  return html`<ul class="differences">
    ${Object.entries(JSON.parse(json)).map((field) => html`<li><span class="muted">${field[0]}</span> ${shown(field) ?? '–'}</li>`)}
  </ul>`;
}

const auditTabs = () =>
  tabs({ '#/audit': t.audit.stock, '#/catalog-changes': t.changes.catalog, '#/access-changes': t.changes.access });

/**
 * Who changed what.
 * @param {'catalog' | 'access'} log
 * @returns {import('../lib/app.js').Page}
 */
export const changesPage = (log) => async () => {
  const changes = await readList(`/${log}-changes`);
  const columns = changeColumns(log === 'catalog' ? fieldsSet : String);
  const view = () =>
    html`${pageHead(t.audit.title, t.changes.intro)} ${auditTabs()}
      <div class="card">${pagedTable(changes, columns, t.changes.none)}</div>`;
  return { title: t.changes[log], view };
};

/** @type {import('../lib/app.js').Page} */
export async function auditPage() {
  /** @type {{ok: boolean, findings: Finding[], warnings?: Finding[], at: string} | undefined} */
  let audit;
  const form = new Form(async (fields) => {
    audit = undefined;
    const url = withQuery('/audit', { sku: fields.optional('sku', identifier) });
    audit = { ...(await read(url, { timeoutMs: AUDIT_TIMEOUT_MS })), at: new Date(now()).toISOString() };
  });

  function outcome() {
    if (!audit) return nothing;
    return html`<div class="callout ${audit.ok ? 'good' : 'bad'}">
        ${icon(audit.ok ? 'shield' : 'alert')}
        <p class="message">
          <b>${audit.ok ? t.audit.clean : t.audit.unclean}</b> ${t.audit.checkedAt(formatExactTime(audit.at))}
        </p>
      </div>
      ${audit.findings.length ? html`<div class="card">${table(audit.findings, FINDING_COLUMNS)}</div>` : nothing}
      ${
        audit.warnings
          ? html`<div class="card stack">
              <p>${t.audit.warned}</p>
              ${table(audit.warnings, FINDING_COLUMNS)}
            </div>`
          : nothing
      }`;
  }

  const view = () =>
    html`${pageHead(t.audit.title, t.audit.intro)} ${auditTabs()}
      <form class="card fields" novalidate @submit=${form.submit}>
        ${form.field('sku', t.sku, { hint: t.audit.skuHint })}
        ${form.buttons(form.busy ? t.audit.running : t.audit.run)}
      </form>
      <div class="stack" aria-live="polite">${outcome()}</div>`;
  return { title: t.audit.title, view };
}
