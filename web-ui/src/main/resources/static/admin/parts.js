import { html, nothing } from '../lib/html.js';
import { path, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { formatMoney } from '../lib/money.js';
import { fullName } from '../lib/options.js';
import { get } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { ask, emptyState, loading, moreButton, picture } from '../lib/widgets.js';
import { read } from './operator.js';
import { may, mayOpen } from './roles.js';
import { t } from './text/index.js';

/** @import {PagedList} from '../lib/live.js' */
/** @import {Sale, Slice, Stock, StockedProduct} from '../lib/types.js' */

const MOST_CHOICES = 500;

/**
 * @param {unknown} title
 * @param {unknown} [subtitle]
 * @param {unknown} [actions]
 */
export const pageHead = (title, subtitle, actions) =>
  html`<div class="page-head">
    <div>
      <h1>${title}</h1>
      <p class="muted">${subtitle}</p>
    </div>
    ${actions ? html`<div class="actions">${actions}</div>` : nothing}
  </div>`;

/** @param {Record<string, string>} labels of the pages in one section, by address */
export const tabs = (labels) =>
  html`<div class="tabs">
    ${Object.entries(labels)
      .filter(([href]) => mayOpen(href))
      .map(
        ([href, label]) =>
          html`<a
            href=${href}
            aria-current=${(location.hash.split('?')[0] || '#/') === href.split('?')[0] ? 'page' : nothing}
            >${label}</a
          >`,
      )}
  </div>`;

/** @type {Record<string, string>} */
const ACTORS = { ...t.actors, stripe: 'Stripe' };

/** @param {string | undefined} actor such as operator, staff:EMAIL or key:NAME */
export const who = (actor) => actor && (ACTORS[actor] ?? actor.replace(/^staff:/, ''));

/**
 * @template T
 * @typedef {[heading: string, cell: (item: T) => unknown, look?: 'number' | 'nowrap']} Column
 */

/**
 * On a phone each row becomes a card, whose cells take their labels from data-label.
 * @template T
 * @param {T[]} items
 * @param {Column<T>[]} columns
 */
export const table = (items, columns) =>
  html`<table>
    <thead>
      <tr>
        ${columns.map(([heading, , look]) => html`<th scope="col" class=${look ?? ''}>${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${items.map(
        (item) =>
          html`<tr>
            ${columns.map(([heading, cell, look]) => html`<td class=${look ?? ''} data-label=${heading}>${cell(item) ?? '–'}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;

/**
 * @template T
 * @param {PagedList<T>} list
 * @param {Column<T>[]} columns
 * @param {string} whenEmpty
 */
export const pagedTable = (list, columns, whenEmpty) =>
  list.loaded
    ? html`${list.items.length ? table(list.items, columns) : emptyState(nothing, whenEmpty)} ${moreButton(list)}`
    : loading();

/**
 * @param {string} label
 * @param {string | undefined} value
 * @param {string} [key] its colour in the stock bar
 */
export const figure = (label, value, key = '') =>
  html`<div class="card figure ${key}">
    <dt>${label}</dt>
    <dd>${value ?? '–'}</dd>
  </div>`;

/** @param {Stock | undefined} stock */
export const stockFigures = (stock) => [
  figure(t.available, stock && formatCount(stock.available), 'available'),
  figure(t.held, stock && formatCount(stock.held), 'held'),
  figure(t.sold, stock && formatCount(stock.sold), 'sold'),
];

/** @param {Stock} stock */
function stockBar({ total, held, sold }) {
  /** @param {number} units */
  const share = (units) => `${total ? (100 * units) / total : 0}%`;
  return html`<svg class="stock-bar" aria-hidden="true">
    <rect class="available" width=${share(total)} height="100%"></rect>
    <rect class="held" width=${share(sold + held)} height="100%"></rect>
    <rect class="sold" width=${share(sold)} height="100%"></rect>
  </svg>`;
}

/**
 * Only its words, for someone who may not open the page.
 * @param {string} href
 * @param {unknown} label
 */
export const linkTo = (href, label, look = '') =>
  mayOpen(href) ? html`<a class=${look} href=${href}>${label}</a>` : html`<span class=${look}>${label}</span>`;

/** @param {string | null} id */
export const saleLink = (id) =>
  id ? html`<a href=${path`#/sales/${id}`}>${id}</a>` : html`<span class="badge">${t.draft}</span>`;

/** @param {string} id */
export const orderLink = (id) => linkTo(path`#/orders/${id}`, html`<code>${id.slice(0, 8)}…</code>`);

/**
 * @param {{sku: string, name: string, options?: Record<string, string>}} product
 * @param {unknown} [image]
 */
export const productLink = (product, image = nothing) =>
  linkTo(
    path`#/products/${product.sku}`,
    html`${image}<span><b>${fullName(product)}</b><code>${product.sku}</code></span>`,
    'named',
  );

/**
 * Opens the storefront in a tab that inherits this one's token.
 * @param {string} url of a listing or a product
 */
export const previewLink = (url) =>
  html`<a class="button" href="/#${url}/preview" target="_blank" rel="opener">${t.preview}</a>`;

export const setUpTabs = () =>
  tabs({
    '#/readiness': t.readiness.title,
    '#/brand': t.brand.title,
    '#/zones': t.zones.title,
    '#/mail': t.mail.title,
    '#/webhooks': t.webhooks.title,
  });

export const accessTabs = () =>
  tabs({
    '#/staff': t.staff.title,
    '#/keys': t.keys.title,
    '#/blocked-buyers': t.blocks.title,
    '#/sign-in-rules': t.challenge.signInTitle,
  });

export const catalogTabs = () => tabs({ '#/listings': t.listing.all, '#/products': t.allProducts });

/** @type {Column<StockedProduct>[]} */
export const productColumns = [
  [t.product, (product) => productLink(product, picture(product.imageUrl))],
  [t.price, (product) => formatMoney(product.price), 'number'],
  [t.available, (product) => formatCount(product.available), 'number'],
  [t.held, (product) => formatCount(product.held), 'number'],
  [t.sold, (product) => formatCount(product.sold), 'number'],
  [
    t.totalUnits,
    (product) => html`<span class="with-bar">${stockBar(product)}<span>${formatCount(product.total)}</span></span>`,
    'number',
  ],
];

/**
 * @param {string} none the label for choosing no sale
 * @param {string | null} chosen offered even when it is beyond the first 500
 * @returns {Promise<[string, string][]>}
 */
export async function saleChoices(none, chosen) {
  // Others choose among the sales that anyone can see.
  const readPage = may('catalog', 'catalog-read') ? read : (/** @type {string} */ url) => get(`/api${url}`);
  /** @type {Slice<Sale>} */
  let { items, next } = await readPage(`/sales?limit=${MOST_CHOICES}`);
  // A page of sales with long descriptions ends early.
  while (next && items.length < MOST_CHOICES) {
    const more = await readPage(withQuery('/sales', { limit: MOST_CHOICES, cursor: next }));
    [items, next] = [items.concat(more.items), more.next];
  }
  const choices = new Map([['', none]]);
  if (chosen) choices.set(chosen, chosen);
  for (const { id, name } of items) choices.set(id, `${name} (${id})`);
  return [...choices];
}

/**
 * Asks for one line of text, such as a reason.
 * @param {{title: string, intro?: string, label: string, yes: string}} question
 * @returns {Promise<string | undefined>} nothing, if the operator has thought better of it
 */
export async function askForText({ title, intro, label, yes }) {
  const body = html`${intro ? html`<p>${intro}</p>` : nothing}
    <div class="field">
      <label for="answer">${label}</label>
      <input id="answer" name="answer" required pattern=".*\\S.*" maxlength="200" autocomplete="off" />
    </div>`;
  const answer = await ask({ title, body, yes, no: common.cancel, grave: false });
  return answer && String(answer.get('answer')).trim();
}
