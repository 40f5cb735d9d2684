import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';

import { formatMoney } from '../lib/money.js';
import { change, readList } from './operator.js';
import { orderTabs } from './orders-page.js';
import { orderLink, pagedTable, pageHead } from './parts.js';
import { removalButton } from './removal.js';
import { t } from './text/index.js';

/** @typedef {{id: number, orderId: string, reference: string, amount: number, code: string, at: string}} RefusedPayment */

/** @type {import('../lib/app.js').Page} */
export async function refusedPaymentsPage() {
  const payments = await readList('/refused-payments');
  /** @type {Record<string, string>} */
  const reasons = t.owed.reasons;
  /** @type {import('./parts.js').Column<RefusedPayment>[]} */
  const columns = [
    [t.paymentReference, ({ reference }) => html`<b>${reference}</b>`],
    [t.owed.amount, ({ amount }) => formatMoney(amount), 'number'],
    [t.order, ({ orderId }) => orderLink(orderId), 'nowrap'],
    [t.reason, ({ code }) => reasons[code] ?? code],
    [t.when, ({ at }) => formatExactTime(at)],
    [
      t.action,
      ({ id, amount, reference }) =>
        removalButton(payments, {
          label: t.owed.markReturned,
          question: t.owed.question(formatMoney(amount), reference),
          consequence: t.owed.consequence,
          remove: () => change('POST', `/refused-payments/${id}/return`),
        }),
      'number',
    ],
  ];
  const view = () =>
    html`${pageHead(t.orders, t.owed.intro)} ${orderTabs()}
      <div class="card">${pagedTable(payments, columns, t.owed.none)}</div>`;
  return { title: t.owed.title, view };
}
