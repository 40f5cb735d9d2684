// Part refunds and exchanges. One whose answer has not come is finished after a reload, so typing it again is a second one.
import { onward } from '../lib/app.js';
import { Form, Mistake } from '../lib/form.js';
import { html, keyed, nothing } from '../lib/html.js';
import { isRefusal, path, Problem } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { formatMoney, parseMoney, toDecimal } from '../lib/money.js';
import { announce, messageFor, warn } from '../lib/notices.js';
import { fullName } from '../lib/options.js';
import { Outbox } from '../lib/outbox.js';
import { untilAnswered } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { backLink, callout } from '../lib/widgets.js';
import { examplePrice, identifier, text, wholeNumber } from './inputs.js';
import { change, read } from './operator.js';
import { pageHead, table } from './parts.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Line, Order, StockedProduct} from '../lib/types.js' */

const MOST_LISTINGS = 10;

/** @type {Outbox<{id: string, kind: 'refunds' | 'exchanges', json: unknown}, Order>} */
const amendments = new Outbox('amendments', ({ id, kind, json }, headers) =>
  change('POST', path`/orders/${id}/${kind}`, { json, headers }),
);

/** @type {[string, string][]} */
const RESTOCK_CHOICES = [
  ['', ''],
  ['yes', t.restock],
  ['no', t.writeOff],
];

export function resumeAmendments() {
  for (const { answer } of amendments.resume()) {
    answer.then(
      () => announce({ text: t.earlierAmendment.made }),
      (error) => warn({ text: sentences(t.earlierAmendment.failed, messageFor(error).text) }),
    );
  }
}

/** @param {Order} order */
export const refundIntro = ({ providerPayment }) =>
  providerPayment?.state === 'CAPTURED' ? t.refundAtProvider : t.refundIntro;

/** @param {Line} line */
const keptOf = ({ quantity, returned = 0 }) => quantity - returned;

/**
 * Sends it unless the order has changed since its form was opened, since a colleague may have done the same.
 * @param {Order} asked
 * @param {'refunds' | 'exchanges'} kind
 * @param {unknown} json
 */
async function amend(asked, kind, json) {
  const goOn = onward();
  /** @param {Order} order */
  const standing = ({ status, lines, refunded }) => JSON.stringify([status, lines, refunded]);
  const present = await untilAnswered(() => read(path`/orders/${asked.id}`));
  if (standing(present) !== standing(asked) || amendments.changes.some(({ id }) => id === asked.id)) {
    throw new Problem({ code: 'EDIT_CONFLICT', status: 412 });
  }
  await amendments.send({ id: asked.id, kind, json });
  if (!goOn(path`#/orders/${asked.id}`)) announce({ text: t.earlierAmendment.made });
}

/** @type {Page} */
export async function partRefundPage({ id }) {
  /** @type {Order} */
  const order = await read(path`/orders/${id}`);
  const left = order.total - order.refunded;
  const lines = order.lines.filter(keptOf).map((line, i) => ({ ...line, field: `units-${i}` }));
  const taxed = order.taxIncluded ? 0 : Number(order.taxPercent ?? 0);
  let suggested = '';

  /** Proposes the price of the units, with their tax, until the operator types an amount of their own. */
  function suggest(/** @type {{currentTarget: HTMLFormElement}} */ { currentTarget: form }) {
    const input = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    if (input('amount').value !== suggested) return;
    const goods = lines.reduce((sum, line) => sum + line.price * (Number.parseInt(input(line.field).value) || 0), 0);
    suggested =
      goods > 0 ? toDecimal(Math.min(left, Math.round(goods * (1 + taxed / 100))), shop.currencyDecimals) : '';
    input('amount').value = suggested;
  }

  const form = new Form((fields) => {
    const units = lines
      .map((line) => ({ sku: line.sku, quantity: fields.optional(line.field, wholeNumber(0, keptOf(line))) }))
      .filter(({ quantity }) => quantity);
    const restock = units.length > 0 && fields.required('restock', (chosen) => chosen === 'yes');
    const amount = fields.required('amount', (typed) => {
      const minorUnits = parseMoney(typed, shop.currencyDecimals);
      if (minorUnits === undefined) throw new Mistake(t.mistakes.price(examplePrice()));
      if (minorUnits > left) throw new Mistake(t.mistakes.priceTooHigh(formatMoney(left)));
      if (!minorUnits && !units.length) throw new Mistake(t.partRefund.nothing);
      return minorUnits;
    });
    return amend(order, 'refunds', {
      amount,
      lines: units.map((line) => ({ ...line, restock })),
      reason: fields.required('reason', text),
    });
  });

  /** @type {import('./parts.js').Column<(typeof lines)[number]>[]} */
  const columns = [
    [t.product, (line) => html`<b>${fullName(line)}</b>`],
    [t.price, (line) => `${keptOf(line)} × ${formatMoney(line.price)}`, 'number'],
    [
      t.partRefund.units,
      (line) =>
        form.cell(line.field, `${t.partRefund.units}: ${fullName(line)}`, { placeholder: '0', keyboard: 'numeric' }),
      'number',
    ],
  ];
  const back = path`#/orders/${id}`;
  const view = () =>
    html`${backLink(back, t.order)} ${pageHead(t.partRefund.title, refundIntro(order))}
      <form class="card fields" novalidate @submit=${form.submit} @input=${suggest}>
        <div class="wide">${table(lines, columns)}</div>
        ${form.field('amount', t.partRefund.amountIn(shop.currency), { keyboard: 'decimal', hint: t.partRefund.left(formatMoney(left)) })}
        ${form.field('restock', t.partRefund.whatOfUnits, { choices: RESTOCK_CHOICES })}
        ${form.field('reason', t.reason, { wide: true, hint: t.partRefund.reasonHint })} ${form.buttons(t.refund, back)}
      </form>`;
  return { title: t.partRefund.title, view };
}

/** @type {Page} */
export async function exchangePage({ id }) {
  /** @type {Order} */
  const order = await read(path`/orders/${id}`);
  const lines = order.lines.filter(keptOf);
  const siblings = new Map(await Promise.all(lines.slice(0, MOST_LISTINGS).map(siblingsOf)));
  let from = lines[0]?.sku;

  const form = new Form(async (fields) => {
    const json = {
      from: fields.required('from', String),
      to: fields.required('to', identifier),
      quantity: fields.required(
        'quantity',
        wholeNumber(
          1,
          lines.filter(({ sku }) => sku === from).reduce((sum, line) => sum + keptOf(line), 0),
        ),
      ),
      restock: fields.required('restock', (chosen) => chosen === 'yes'),
    };
    await amend(order, 'exchanges', json).catch((error) => {
      throw isRefusal(error, 'SOLD_OUT') ? new Mistake(t.exchange.soldOut) : error;
    });
  });

  /** @param {{target: HTMLSelectElement}} event */
  const choose = ({ target }) => {
    if (target.name === 'from') from = target.value;
    redraw();
  };
  function toField() {
    /** @type {[string, string][]} */
    const others = (siblings.get(from) ?? []).map((other) => [
      other.sku,
      t.exchange.choice(fullName(other), other.available),
    ]);
    return form.field(
      'to',
      t.exchange.to,
      others.length ? { choices: [['', ''], ...others] } : { hint: t.exchange.skuHint },
    );
  }
  const back = path`#/orders/${id}`;
  const view = () =>
    html`${backLink(back, t.order)} ${pageHead(t.exchange.title, t.exchange.intro)}
      ${order.fulfilledAt ? callout('', t.exchange.afterParcel) : nothing}
      <form class="card fields" novalidate @submit=${form.submit} @change=${choose}>
        ${form.field('from', t.exchange.from, { choices: lines.map((line) => [line.sku, fullName(line)]) })}
        ${keyed(from, toField())} ${form.field('quantity', t.units, { value: 1, keyboard: 'numeric' })}
        ${form.field('restock', t.partRefund.whatOfUnits, { choices: RESTOCK_CHOICES })}
        ${form.buttons(t.exchange.title, back)}
      </form>`;
  return { title: t.exchange.title, view };
}

/**
 * The other products of a line's listing.
 * @param {Line} line
 * @returns {Promise<[string, StockedProduct[]]>}
 */
async function siblingsOf({ sku }) {
  const { listing } = await read(path`/products/${sku}`);
  /** @type {StockedProduct[]} */
  const variants = listing ? (await read(path`/listings/${listing}`)).variants : [];
  return [sku, variants.filter((variant) => variant.sku !== sku)];
}
