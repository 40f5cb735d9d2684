import { formatExactTime, now } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { Form } from '../lib/form.js';
import { identifier } from './inputs.js';
import { read } from './operator.js';
import { pageHead, table, tabs } from './parts.js';
import { t } from './text/index.js';

/** @typedef {{check: string, sku?: string, detail: string}} Finding */

const AUDIT_TIMEOUT_MS = 180_000;

/** @type {import('./parts.js').Column<Finding>[]} */
const FINDING_COLUMNS = [
  [t.audit.finding, ({ detail }) => html`<span lang="en">${detail}</span>`],
  [t.audit.check, ({ check }) => check, 'nowrap'],
  [t.sku, ({ sku }) => sku && html`<a href=${path`#/products/${sku}`}>${sku}</a>`, 'nowrap'],
];

export const auditTabs = () =>
  tabs({ '#/audit': t.audit.stock, '#/catalog-changes': t.changes.catalog, '#/access-changes': t.changes.access });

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
