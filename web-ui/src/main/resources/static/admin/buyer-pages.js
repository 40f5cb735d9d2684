// What the pages about a sale's buyers share: the choice of the sale, and their tabs.
import { go } from '../lib/app.js';
import { Form } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { withQuery } from '../lib/http.js';
import { emptyState } from '../lib/widgets.js';
import { pageHead, saleChoices, tabs } from './parts.js';
import { t } from './text/index.js';

/** @import {Page, Visit} from '../lib/app.js' */
/** @typedef {{view: () => unknown, actions?: () => unknown}} Content */

/**
 * @param {string} address
 * @param {{title: string, intro: string, search?: string}} words `search` labels a second field, if the page has one
 * @param {(sale: string, visit: Visit) => Promise<Content>} load
 * @returns {Page}
 */
export const buyersPage = (address, words, load) => async (visit) => {
  const sale = visit.query.get('sale');
  const [sales, content] = await Promise.all([
    saleChoices(t.entrants.chooseSale, sale),
    sale ? load(sale, visit) : undefined,
  ]);
  const form = new Form((fields) =>
    go(
      withQuery(address, {
        sale: fields.optional('sale', String),
        search: words.search && fields.optional('search', String),
      }),
    ),
  );
  const view = () =>
    html`${pageHead(t.entrants.section, words.intro, content?.actions?.())}
      ${tabs({
        [withQuery('#/entrants', { sale })]: t.entrants.title,
        [withQuery('#/lookalikes', { sale })]: t.lookalikes.title,
        [withQuery('#/bulk-actions', { sale })]: t.bulk.title,
      })}
      <form
        class="filters"
        novalidate
        @submit=${form.submit}
        @change=${(/** @type {{currentTarget: HTMLFormElement}} */ event) => event.currentTarget.requestSubmit()}
      >
        ${form.field('sale', t.sale, { choices: sales, value: sale ?? '' })}
        ${words.search ? [form.field('search', words.search, { value: visit.query.get('search') }), form.buttons(t.search)] : nothing}
      </form>
      ${content?.view() ?? html`<div class="card">${emptyState(nothing, t.entrants.chooseFirst)}</div>`}`;
  return { title: words.title, view };
};
