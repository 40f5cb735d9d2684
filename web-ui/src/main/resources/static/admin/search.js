import { amendAddress } from '../lib/history.js';
import { html } from '../lib/html.js';
import { leaveToPoll, withQuery } from '../lib/http.js';
import { poll } from '../lib/live.js';
import { Form } from '../lib/form.js';
import { LIST_POLL_MS } from './operator.js';
import { t } from './text/index.js';

/** @import {PagedList} from '../lib/live.js' */
/** @typedef {Record<string, string | null>} Terms */

/**
 * A list under a form of filters. A filter applies as soon as it is changed, so that the two never disagree, and is
 * kept in the address.
 * @template T
 * @param {import('../lib/app.js').Visit} visit
 * @param {object} definition
 * @param {string} definition.address
 * @param {Record<string, (typed: string) => string>} definition.parsers by field
 * @param {(terms: Terms) => PagedList<T>} definition.listFor
 * @param {(terms: Terms, items: T[]) => void} [definition.onFound] after the operator has pressed Search
 */
export async function openSearch({ query, signal }, { address, parsers, listFor, onFound }) {
  /** @type {Terms} */
  let terms = Object.fromEntries(Object.keys(parsers).map((name) => [name, query.get(name)]));
  let list = await listFor(terms).refresh();
  poll(signal, LIST_POLL_MS, () => list.refresh());

  // It does not wait for the list, so that the next change is never turned away.
  const form = new Form((fields, _, pressed) => {
    const wanted = Object.fromEntries(
      Object.entries(parsers).map(([name, parse]) => [name, fields.optional(name, parse)]),
    );
    if (JSON.stringify(wanted) !== JSON.stringify(terms)) list = listFor((terms = wanted));
    amendAddress(withQuery(address, terms));
    list
      .refresh()
      .then((found) => pressed && found === list && !signal.aborted && onFound?.(terms, found.items), leaveToPoll);
  });

  /** @returns {boolean} whether what is typed could be applied */
  function apply() {
    document.forms.namedItem('filters')?.requestSubmit();
    return !form.mistaken;
  }

  return {
    apply,
    terms: () => terms,
    list: () => list,
    /** @param {[name: string, label: string, options?: import('../lib/form.js').FieldOptions][]} fields */
    view: (fields) =>
      html`<form name="filters" class="filters" role="search" novalidate @submit=${form.submit} @change=${apply}>
        ${fields.map(([name, label, options]) => form.field(name, label, { ...options, value: terms[name] ?? '' }))}
        ${form.buttons(t.search)}
      </form>`,
  };
}
