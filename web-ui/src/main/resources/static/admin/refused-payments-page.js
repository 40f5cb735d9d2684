import { formatExactTime } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { withQuery } from '../lib/http.js';
import { formatMoney } from '../lib/money.js';
import { warn } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { change, followList, read } from './operator.js';
import { orderTabs } from './orders-page.js';
import { orderLink, pagedTable, pageHead } from './parts.js';
import { removalButton } from './removal.js';
import { t } from './text/index.js';

/** @import {RefusedPayment} from '../lib/types.js' */

const LARGEST_PAGE = '500';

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
          remove: () => markReturned(payment),
        }),
      'number',
    ],
  ];
  const view = () =>
    html`${pageHead(t.orders, t.owed.intro)} ${orderTabs()}
      <div class="card">${pagedTable(payments, columns, t.owed.none)}</div>`;
  return { title: t.owed.title, view };
}

/**
 * The API takes a second person's mark as a repeat, so the list is read first.
 * @param {RefusedPayment} payment
 */
async function markReturned({ id, orderId, reference }) {
  /** @type {{items: RefusedPayment[]}} */
  const owed = await untilAnswered(() => read(withQuery('/refused-payments', { orderId, limit: LARGEST_PAGE })));
  const { returnedAt } = await change('POST', `/refused-payments/${id}/return`);
  if (!owed.items.some((payment) => payment.id === id))
    warn({ text: t.owed.alreadyReturned(reference, formatExactTime(returnedAt)) });
}
