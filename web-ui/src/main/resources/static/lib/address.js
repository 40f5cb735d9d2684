// An address, to read and to type. The form takes the shape of the country that is chosen in it.
import { addressLines, allCountries, byName, customsOf, partsOf } from './countries.js';
import { Mistake } from './form.js';
import { html, keyed, nothing, repeat } from './html.js';
import { halfWidth } from './money.js';
import { redraw } from './screen.js';
import { shop } from './shop.js';
import { common } from './text/index.js';

/** @import {Fields, Form} from './form.js' */
/** @import {Delivery} from './types.js' */

const words = common.address;
const ELSEWHERE = '*';

/** @param {Delivery} delivery */
export const addressBlock = (delivery) =>
  html`<address>
    ${addressLines(delivery).map((line) => html`${line}<br />`)}
    <span class="muted">${[delivery.email, delivery.phone].filter(Boolean).join(' · ')}</span>
  </address>`;

/** @param {string} typed */
export function emailAddress(typed) {
  const plain = typed.normalize('NFKC');
  if (
    !/^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z\d]([a-z\d-]*[a-z\d])?$/i.test(
      plain,
    )
  )
    throw new Mistake(words.notAnEmail);
  return plain;
}

/** @param {number} most */
const upTo = (most) => (/** @type {string} */ typed) => {
  if ([...typed].length > most) throw new Mistake(words.tooLong(most));
  return typed.replace(/\s+/g, ' ');
};

function countries() {
  const regions = shop.shipsTo ?? [];
  return regions.includes(ELSEWHERE)
    ? allCountries()
    : byName([...new Set(regions.map((region) => region.slice(0, 2)))]);
}

/**
 * The parts of a country to choose from. One with no list of its own has those that the shop's zones name.
 * @param {string} country
 * @returns {[string, string][]}
 */
function regionChoices(country) {
  const regions = shop.shipsTo ?? [];
  const named = regions.filter((region) => region.startsWith(`${country}-`)).map((region) => region.slice(3));
  const whole = regions.includes(country) || regions.includes(ELSEWHERE);
  const listed = partsOf(country).filter(([code]) => whole || named.includes(code));
  const parts = [...new Map([...named.map((code) => /** @type {[string, string]} */ ([code, code])), ...listed])];
  return parts.length
    ? [['', whole && !listed.length ? words.otherRegion : ''], ...parts.sort((a, b) => a[1].localeCompare(b[1]))]
    : [];
}

export class AddressFields {
  #start;
  #chosen;

  /** @param {Partial<Delivery>} start */
  constructor(start) {
    this.#start = start;
    this.#chosen = start.country ?? navigator.languages.map((tag) => new Intl.Locale(tag).region).find(Boolean);
  }

  get #country() {
    const offered = countries().map(([code]) => code);
    return offered.find((code) => code === this.#chosen) ?? (offered.length === 1 ? offered[0] : '');
  }

  /**
   * @param {Form} form
   * @param {boolean} [isOwn] whether it is the address of whoever types it, which their browser may know
   */
  view(form, isOwn = true) {
    const country = this.#country;
    const { postalCode, hasRegion, largestFirst, codeBeforeCity } = customsOf(country);
    const regions = regionChoices(country);
    const start = this.#start;
    /** @type {(name: keyof Delivery, label: string, autofill: string, options?: import('./form.js').FieldOptions) => unknown} */
    const field = (name, label, autofill, options) =>
      form.field(name, label, { value: start[name], autofill: isOwn ? `shipping ${autofill}` : 'off', ...options });
    const region = field('region', words.regionIn[country] ?? words.region, 'address-level1', {
      choices: regions.length ? regions : undefined,
      value: start.country === country ? start.region : '',
    });
    /** @type {Record<string, unknown>} */
    const parts = {
      line1: field('line1', words.line1, 'address-line1', { wide: true }),
      line2: field('line2', words.line2, 'address-line2', { wide: true }),
      city: field('city', words.city, 'address-level2'),
      region: hasRegion || regions.length ? keyed(country, region) : nothing,
      postalCode: field(
        'postalCode',
        words.postalCodeIn[country] ?? (postalCode ? words.postalCode : words.anyPostalCode),
        'postal-code',
      ),
    };
    const local = codeBeforeCity ? ['postalCode', 'city', 'region'] : ['city', 'region', 'postalCode'];
    const order = largestFirst ? ['postalCode', 'region', 'city', 'line1', 'line2'] : ['line1', 'line2', ...local];
    /** @param {{target: HTMLSelectElement}} event */
    const choose = ({ target }) => {
      this.#chosen = target.value;
      redraw();
    };
    return html`<div class="wide" @change=${choose}>
        ${field('country', words.country, 'country', { choices: [['', ''], ...countries()], value: country })}
      </div>
      ${field('name', words.name, 'name', { wide: true })} ${repeat(order, String, (name) => parts[name])}
      ${field('email', words.email, 'email', { type: 'email', keyboard: 'email' })}
      ${field('phone', words.phone, 'tel', { type: 'tel', keyboard: 'tel' })}`;
  }

  /** @param {Fields} fields */
  read(fields) {
    const country = fields.required('country', String);
    const { postalCode, hasRegion } = customsOf(country);
    const [none] = regionChoices(country);
    const needsRegion = none ? none[1] === '' : hasRegion;
    /** @param {string} typed */
    const code = (typed) => {
      const plain = halfWidth(typed).toUpperCase();
      if (postalCode && !postalCode.shape.test(plain)) throw new Mistake(words.notAPostalCode(postalCode.example));
      return upTo(30)(plain);
    };
    return {
      country,
      name: fields.required('name', upTo(100)),
      line1: fields.required('line1', upTo(100)),
      line2: fields.optional('line2', upTo(100)),
      city: fields.required('city', upTo(100)),
      region: none || hasRegion ? fields[needsRegion ? 'required' : 'optional']('region', upTo(100)) : null,
      postalCode: fields[postalCode ? 'required' : 'optional']('postalCode', code),
      email: fields.required('email', emailAddress),
      phone: fields.optional('phone', upTo(30)),
    };
  }
}
