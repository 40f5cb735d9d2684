// Which rows a listing's grid has for the options as they are typed, and which stored product each row is.

/** @import {Listing, StockedProduct} from '../lib/types.js' */
/** @typedef {{name: string, values: string[], stored?: Listing['options'][number]}} Option `stored` is what it was when read */
/** @typedef {{key: string, values: string[], product?: StockedProduct, usual: boolean}} Row `usual`: whether it starts as offered */

/** With more than this, only the combinations that have a product are listed. */
export const MOST_COMBINATIONS = 500;

/**
 * One on each line or, if there is one line, parted by commas. "9,5" stays one size.
 * @param {string} typed
 * @param {string[]} [stored] which stand as they are, commas and all, until the text is edited
 */
export function valuesIn(typed, stored = []) {
  const lines = typed.trim().split('\n');
  const [line] = lines;
  const separator = /,\s|^\d+,\d$/.test(line) ? /,\s|,$|[，、]/ : /[,，、]/;
  const parts = lines.length > 1 || line === stored[0] ? lines : line.split(separator);
  return [...new Set(parts.map((value) => value.trim()).filter(Boolean))];
}

/**
 * @param {Option[]} options
 * @param {StockedProduct[]} products
 * @returns {{rows: Row[], dropped: StockedProduct[], complete: boolean}} `dropped` are the products that have no row
 */
export function rowsFor(options, products) {
  /** @type {Map<string, StockedProduct>} */
  const placed = new Map();
  const dropped = products.filter((product) => {
    // A new option gives its first value to the products that there are.
    const values = options.map((option) =>
      option.stored ? successorOf(product.options?.[option.stored.name], option) : option.values[0],
    );
    const place = JSON.stringify(values);
    return values.includes(undefined) || placed.has(place) || !placed.set(place, product);
  });
  const complete = options.reduce((count, { values }) => count * values.length, 1) <= MOST_COMBINATIONS;
  /** @type {string[][]} */
  const combinations = complete
    ? options.reduce(
        (heads, { values }) => heads.flatMap((head) => values.map((value) => [...head, value])),
        /** @type {string[][]} */ ([[]]),
      )
    : [...placed.keys()].map((place) => JSON.parse(place));
  const rows = combinations.map((values) => {
    const product = placed.get(JSON.stringify(values));
    const wasLeftOut = products.length > 0 && options.every(({ stored }, i) => stored?.values.includes(values[i]));
    return { key: product?.sku ?? JSON.stringify(values), values, product, usual: !!product || !wasLeftOut };
  });
  return { rows, dropped, complete };
}

/**
 * A value that has been typed over, in its place, is the same value under a new name.
 * @param {string | undefined} value
 * @param {Option} option
 */
function successorOf(value = '', { values, stored }) {
  if (values.includes(value)) return value;
  const before = stored?.values ?? [];
  const inItsPlace = before.length === values.length ? values[before.indexOf(value)] : undefined;
  return inItsPlace === undefined || before.includes(inItsPlace) ? undefined : inItsPlace;
}

/**
 * Like runner-moss-9. A value that a SKU cannot spell goes by its number.
 * @param {string} listing
 * @param {Option[]} options
 * @param {string[]} values
 */
export function suggestedSku(listing, options, values) {
  const parts = values.map((value, i) =>
    /^[a-z\d][a-z\d. ]{0,14}$/i.test(value)
      ? value.toLowerCase().replace(/ +/g, '-')
      : `no${options[i].values.indexOf(value) + 1}`,
  );
  const end = parts.map((part) => `-${part}`).join('');
  return listing.slice(0, 64 - end.length) + end;
}
