import { html, nothing } from '../lib/html.js';
import { formatMoney } from '../lib/money.js';
import { redraw } from '../lib/screen.js';
import { stockNote } from './offer.js';
import { t } from './text/index.js';

/** @import {Listing, Product, StockLevel} from '../lib/types.js' */

const SHORT_LABEL = 14;

/**
 * The stock of several products, as one.
 * @param {Product[]} variants
 * @returns {Omit<StockLevel, 'sku'>}
 */
export function stockOf(variants) {
  const available = variants.reduce((sum, variant) => sum + variant.available, 0);
  const mayReturn = variants.some(({ state }) => state === 'ALL_HELD');
  return { available, state: available ? 'IN_STOCK' : mayReturn ? 'ALL_HELD' : 'SOLD_OUT' };
}

/** @param {Product[]} variants at least one */
export function priceOf(variants) {
  const lowest = Math.min(...variants.map(({ price }) => price));
  return variants.every(({ price }) => price === lowest) ? formatMoney(lowest) : t.from(formatMoney(lowest));
}

/**
 * @param {string[]} labels
 * @param {unknown[]} choices one for each
 */
export const valueGrid = (labels, choices) =>
  html`<div class="values ${labels.some((label) => label.length > SHORT_LABEL) ? 'wordy' : ''}">${choices}</div>`;

/** A buyer's choice among a listing's variants. Nothing is chosen for them, unless it is the only value. */
export class Picker {
  #chosen;
  #onChoice;

  /**
   * @param {Record<string, string> | undefined} chosen
   * @param {() => void} onChoice
   */
  constructor(chosen, onChoice) {
    this.#chosen = new Map(Object.entries(chosen ?? {}));
    this.#onChoice = onChoice;
  }

  /**
   * @param {Listing} listing
   * @returns {{matching: Product[], open?: string, product?: Product}} `open` is the first option that is still to choose
   */
  standing(listing) {
    const options = this.#optionsOf(listing);
    const matching = listing.variants.filter((variant) => fits(variant, options));
    const open = options.find(({ chosen }) => chosen === undefined)?.name;
    return { matching, open, product: open === undefined ? matching[0] : undefined };
  }

  /** @param {Listing} listing each value shows the stock that it has together with the other options' choices */
  view(listing) {
    const options = this.#optionsOf(listing);
    return options.map(({ name, values, chosen }, position) => {
      const others = options.filter((other) => other.name !== name);
      const candidates = listing.variants.filter((variant) => fits(variant, others));
      /** @param {string} value */
      const choice = (value) => {
        const variants = candidates.filter((variant) => variant.options?.[name] === value);
        const stock = stockOf(variants);
        return html`<label class="value ${stock.state === 'SOLD_OUT' ? 'gone' : ''}">
          <input
            type="radio"
            name="option-${position}"
            .checked=${value === chosen}
            @change=${() => this.#choose(name, value)}
          />
          <b>${value}</b>${variants.length ? stockNote(stock) : html`<span class="stock">${t.notOffered}</span>`}
        </label>`;
      };
      return values.length
        ? html`<fieldset class="picker">
            <legend>${name}</legend>
            ${valueGrid(values, values.map(choice))}
          </fieldset>`
        : nothing;
    });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #choose(name, value) {
    this.#chosen.set(name, value);
    this.#onChoice();
    redraw();
  }

  /** @param {Listing} listing a value that no variant on sale has is left out, and a choice of it forgotten */
  #optionsOf({ options, variants }) {
    return options.map(({ name, values: all }) => {
      const values = all.filter((value) => variants.some((variant) => variant.options?.[name] === value));
      const wanted = this.#chosen.get(name) ?? (values.length === 1 ? values[0] : undefined);
      return { name, values, chosen: values.find((value) => value === wanted) };
    });
  }
}

/**
 * @param {Product} variant
 * @param {{name: string, chosen?: string}[]} options
 */
const fits = (variant, options) =>
  options.every(({ name, chosen }) => chosen === undefined || variant.options?.[name] === chosen);
