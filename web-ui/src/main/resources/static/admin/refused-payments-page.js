import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { formatMoney } from '../lib/money.js';
import { change, followList } from './operator.js';
import { orderTabs } from './orders-page.js';
import { orderLink, pagedTable, pageHead } from './parts.js';
import { removalButton } from './removal.js';
import { t } from './text/index.js';

/** @import {RefusedPayment} from '../lib/types.js' */

/** @type {Record<string, string>} */
const REASONS = t.owed.reasons;

/** @param {string} code */
export const reasonFor = (code) => REASONS[code] ?? code;

/** @type {import('../lib/app.js').Page} */
export async function refusedPaymentsPage({ signal }) {
  const payments = await followList(signal, '/refused-payments');
  /** @type {import('./parts.js').Column<RefusedPayment>[]} */
  const columns = [
    [t.paymentReference, ({ reference }) => html`<b>${reference}</b>`],
    [t.owed.amount, ({ amount }) => formatMoney(amount), 'number'],
    [t.order, ({ orderId }) => orderLink(orderId), 'nowrap'],
    [t.reason, ({ code }) => reasonFor(code)],
    [t.when, ({ at }) => formatExactTime(at)],
    [
      t.action,
      (payment) =>
        removalButton(payments, payment, {
          label: t.owed.markReturned,
          question: t.owed.question(formatMoney(payment.amount), payment.reference),
          consequence: t.owed.consequence,
          remove: () => change('POST', `/refused-payments/${payment.id}/return`),
        }),
      'number',
    ],
  ];
  const view = () =>
    html`${pageHead(t.orders, t.owed.intro)} ${orderTabs()}
      <div class="card">${pagedTable(payments, columns, t.owed.none)}</div>`;
  return { title: t.owed.title, view };
}
