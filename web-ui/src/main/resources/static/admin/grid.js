import { html, nothing, repeat } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { formatCount } from '../lib/language.js';
import { toDecimal } from '../lib/money.js';
import { optionsOf } from '../lib/options.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { MOST_COMBINATIONS, rowsFor, suggestedSku, valuesIn } from './combinations.js';
import { Mistake } from '../lib/form.js';
import { examplePrice, identifier, MAX_STOCK, price, textOfUpTo, wholeNumber } from './inputs.js';
import { t } from './text/index.js';

/** @import {Listing, StockedProduct} from '../lib/types.js' */
/** @import {Option, Row} from './combinations.js' */
/** @import {Fields, Form} from '../lib/form.js' */

const MOST_OPTIONS = 3;
const MOST_VARIANTS = 250;

/** A listing's options, and a row with a SKU, a price and a stock for each combination of their values. */
export class Grid {
  /** @type {(Option & {id: number})[]} */
  #options;
  /** What has been typed or ticked, by the field's name. It outlives a row that comes and goes as values are typed. */
  #typed = new Map();
  #products;
  #nextId = MOST_OPTIONS;

  /** @param {Listing<StockedProduct> | undefined} listing */
  constructor(listing) {
    this.#products = listing?.variants ?? [];
    this.#options = listing?.options.map((stored, id) => ({ ...stored, stored, id })) ?? [
      { id: 0, name: t.grid.size, values: [] },
    ];
  }

  /**
   * @param {Fields} fields
   * @param {string} listing its id
   */
  read(fields, listing) {
    const options = this.#options
      .filter((option) => option.values.length || option.stored)
      .map((option, i, all) => ({
        name: fields.required(`option-${option.id}`, (typed) => {
          if (all.findIndex(({ name }) => name === typed) < i) throw new Mistake(t.grid.nameTwice);
          return textOfUpTo(30)(typed);
        }),
        values: fields.required(`values-${option.id}`, () => {
          if (option.values.length > MOST_VARIANTS) throw new Mistake(t.grid.tooManyValues(MOST_VARIANTS));
          return option.values.map(textOfUpTo(100));
        }),
      }));
    const { rows, dropped } = this.#rows();
    const offered = rows.filter((row) => this.#isOffered(row));
    if (offered.length > MOST_VARIANTS) throw new Mistake(t.grid.tooManyVariants(MOST_VARIANTS));
    if (!offered.length) throw new Mistake(t.grid.noVariants);
    const skus = new Set(this.#products.map(({ sku }) => sku.toLowerCase()));
    const variants = offered.map(({ key, values, product }) => {
      const sku =
        product?.sku ?? fields.optional(`sku ${key}`, identifier) ?? suggestedSku(listing, this.#filled(), values);
      if (!product && skus.has(sku.toLowerCase())) throw new Mistake(t.grid.skuTwice(sku));
      skus.add(sku.toLowerCase());
      return {
        sku,
        options: Object.fromEntries(options.map(({ name }, i) => [name, values[i]])),
        price: fields.required(`price ${key}`, price),
        total: fields.required(`total ${key}`, wholeNumber(0, MAX_STOCK)),
        product,
      };
    });
    const unticked = rows.flatMap((row) => (row.product && !this.#isOffered(row) ? [row.product] : []));
    return { options, variants, deleted: [...dropped, ...unticked] };
  }

  /**
   * @param {Form} form
   * @param {string} listing its id, as far as it has been typed
   */
  view(form, listing) {
    const { rows, complete } = this.#rows();
    /** @param {{target: HTMLInputElement}} event */
    const remember = ({ target }) => {
      this.#typed.set(target.name, target.type === 'checkbox' ? target.checked : target.value);
      redraw();
    };
    const addOption = () => {
      this.#options.push({ id: this.#nextId++, name: '', values: [] });
      redraw();
    };
    return html`<section class="wide stack" aria-labelledby="options">
        <h2 id="options">${t.grid.options}</h2>
        ${repeat(
          this.#options,
          ({ id }) => id,
          (option, index) => this.#optionFields(form, option, index + 1),
        )}
        ${this.#options.length < MOST_OPTIONS ? html`<div><button type="button" class="button" @click=${addOption}>${icon('plus')}${t.grid.addOption}</button></div>` : nothing}
      </section>
      <section class="wide stack" aria-labelledby="variants">
        <h2 id="variants">${t.grid.variants}</h2>
        <div class="pair" @input=${this.#fillColumn}>
          ${form.field('price', t.grid.priceOfAll, { keyboard: 'decimal', hint: t.forExample(examplePrice()) })}
          ${form.field('total', t.grid.stockOfAll, { keyboard: 'numeric', hint: t.grid.ofAllHint })}
        </div>
        ${complete ? nothing : html`<p class="muted">${t.grid.incomplete(MOST_COMBINATIONS)}</p>`}
        <table class="grid" @input=${remember}>
          <thead>
            <tr>
              ${[t.grid.offered, t.sku, t.priceIn(shop.currency), t.totalUnits].map((heading) => html`<th scope="col">${heading}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${repeat(
              rows,
              ({ key }) => key,
              (row) => this.#row(form, row, listing),
            )}
          </tbody>
        </table>
      </section>`;
  }

  /** @param {{target: HTMLInputElement}} event the field for all of a column's prices or stock */
  #fillColumn = ({ target: { name, value, form } }) => {
    this.#typed.set(name, value);
    for (const { key } of this.#rows().rows) {
      this.#typed.delete(`${name} ${key}`);
    }
    // Back to what each would show untouched, which is now this value.
    redraw();
    queueMicrotask(() =>
      form
        ?.querySelectorAll(`.grid [name^="${name} "]`)
        .forEach((input) => Object.assign(input, { value: input.getAttribute('value') })),
    );
  };

  /**
   * @param {Form} form
   * @param {Option & {id: number}} option
   * @param {number} number
   */
  #optionFields(form, option, number) {
    /** @param {{target: HTMLInputElement}} event */
    const follow = ({ target }) => {
      if (target.name.startsWith('values')) option.values = valuesIn(target.value, option.stored?.values);
      else option.name = target.value.trim();
      redraw();
    };
    const remove = () => {
      this.#options = this.#options.filter((other) => other !== option);
      redraw();
    };
    return html`<div class="pair" @input=${follow}>
      <div>
        ${form.field(`option-${option.id}`, t.grid.optionName(number), { value: option.name, hint: t.grid.optionHint })}
        <button type="button" class="quiet" @click=${remove}>${t.grid.removeOption(number)}</button>
      </div>
      ${form.field(`values-${option.id}`, t.grid.optionValues(number), { type: 'lines', value: option.stored?.values.join('\n'), hint: t.grid.valuesHint })}
    </div>`;
  }

  /**
   * @param {Form} form
   * @param {Row} row
   * @param {string} listing
   */
  #row(form, row, listing) {
    const { key, values, product } = row;
    const label = values.join(' / ') || t.product;
    const off = !this.#isOffered(row);
    /** @type {(column: string, stored: string | number | undefined) => string | number | undefined} */
    const valueOf = (column, stored) => this.#typed.get(`${column} ${key}`) ?? (this.#typed.get(column) || stored);
    const renamed = product && Object.values(product.options ?? {}).some((value) => !values.includes(value));
    const committed = product ? product.held + product.sold : 0;
    const placeholder = listing && suggestedSku(listing, this.#filled(), values);
    return html`<tr>
      <td>
        <label class="choice"><input type="checkbox" name="offered ${key}" ?checked=${!off} /><b>${label}</b></label>
        ${renamed ? html`<p class="hint">${t.grid.was(optionsOf(product))}</p>` : nothing}
      </td>
      <td data-label=${t.sku}>
        ${product ? html`<code>${product.sku}</code>` : form.cell(`sku ${key}`, `${t.sku}: ${label}`, { value: valueOf('sku', ''), placeholder, off })}
      </td>
      <td data-label=${t.price}>
        ${form.cell(`price ${key}`, `${t.price}: ${label}`, { value: valueOf('price', product && toDecimal(product.price, shop.currencyDecimals)), keyboard: 'decimal', off })}
      </td>
      <td data-label=${t.totalUnits}>
        ${form.cell(`total ${key}`, `${t.totalUnits}: ${label}`, { value: valueOf('total', product?.total), keyboard: 'numeric', off })}
        ${committed ? html`<p class="hint">${t.grid.committed(formatCount(committed))}</p>` : nothing}
      </td>
    </tr>`;
  }

  #filled() {
    return this.#options.filter(({ values }) => values.length);
  }

  #rows() {
    return rowsFor(this.#filled(), this.#products);
  }

  /** @param {Row} row */
  #isOffered({ key, usual }) {
    return this.#typed.get(`offered ${key}`) ?? usual;
  }
}
