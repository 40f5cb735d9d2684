import { onward } from '../lib/app.js';
import { allCountries, partsOf, regionName } from '../lib/countries.js';
import { Form, Mistake } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, path } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatMoney, halfWidth, toDecimal } from '../lib/money.js';
import { announce } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { loadShop, shop } from '../lib/shop.js';
import { backLink } from '../lib/widgets.js';
import { deleteButton } from './deletion.js';
import { create, openForEditing } from './editing.js';
import { identifier, price, text } from './inputs.js';
import { followList, read } from './operator.js';
import { pagedTable, pageHead, setUpTabs } from './parts.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */
/** @typedef {{id: string, name: string, regions: string[], fee: number, taxPercent?: string, taxIncluded: boolean}} Zone */

const ELSEWHERE = '*';
const words = t.zones;

/** @param {string} region */
const nameOf = (region) => (region === ELSEWHERE ? words.elsewhere : regionName(region));

/** @type {import('./parts.js').Column<Zone>[]} */
const COLUMNS = [
  [t.name, ({ id, name }) => html`<a href=${path`#/zones/${id}`}><b>${name}</b></a>`],
  [words.regions, ({ regions }) => regions.map(nameOf).join(', ')],
  [words.fee, ({ fee }) => formatMoney(fee), 'number'],
  [
    words.tax,
    ({ taxPercent, taxIncluded }) => taxPercent && (taxIncluded ? words.included : words.added)(taxPercent),
    'number',
  ],
];

/** @type {Page} */
export async function zonesPage({ signal }) {
  const [zones] = await Promise.all([followList(signal, '/shipping-zones'), loadShop()]);
  const view = () =>
    html`${pageHead(words.title, words.intro, html`<a class="button primary" href="#/new-zone">${icon('plus')}${words.new}</a>`)}
      ${setUpTabs()}
      <div class="card">${pagedTable(zones, COLUMNS, words.none)}</div>`;
  return { title: words.title, view };
}

/** @type {Page} */
export async function zoneForm({ id }) {
  const editing = id ? await openForEditing(path`/shipping-zones/${id}`) : undefined;
  /** @type {Partial<Zone>} */
  const zone = editing?.value ?? {};
  /** @type {{items: Zone[]}} */
  const { items } = await read('/shipping-zones?limit=500');
  const taken = new Set(items.filter((other) => other.id !== zone.id).flatMap((other) => other.regions));
  const regions = new Set(zone.regions);

  const form = new Form(async (fields) => {
    const goOn = onward();
    const name = fields.required('name', text);
    const url = path`/shipping-zones/${id || fields.required('id', identifier)}`;
    if (!regions.size) fields.required('region', String);
    const json = {
      name,
      regions: [...regions],
      fee: fields.required('fee', price),
      taxPercent: fields.optional('taxPercent', percentage),
      taxIncluded: fields.required('taxIncluded', (chosen) => chosen === 'yes'),
    };
    await (editing ? editing.save(json) : create(url, json)).catch((error) => {
      throw isRefusal(error, 'ALREADY_EXISTS') ? new Mistake(words.clash) : error;
    });
    if (!goOn('#/zones')) announce({ text: t.saved(name) });
  });

  /** @type {[string, string][]} */
  const everywhere = [
    ELSEWHERE,
    ...allCountries().flatMap(([code]) => [code, ...partsOf(code).map(([part]) => `${code}-${part}`)]),
  ].map((region) => [region, nameOf(region)]);
  /** @param {{target: HTMLSelectElement}} event */
  function add({ target }) {
    if (target.value) regions.add(target.value);
    target.value = '';
    redraw();
  }
  /** @param {string} region */
  const chip = (region) =>
    html`<button
      type="button"
      class="button"
      aria-label=${words.remove(nameOf(region))}
      @click=${() => regions.delete(region) && redraw()}
    >
      ${nameOf(region)}${icon('close')}
    </button>`;

  const title = editing ? (zone.name ?? '') : words.new;
  const view = () =>
    html`${backLink('#/zones', words.title)}
      ${pageHead(title, words.formIntro, editing && deleteButton('zone', { name: title, url: path`/shipping-zones/${id}`, then: '#/zones' }))}
      <form class="card fields" novalidate @submit=${form.submit}>
        ${form.field('name', t.name, { value: zone.name, wide: !!editing })}
        ${editing ? nothing : form.field('id', words.id, { hint: t.idHint })}
        <div class="wide stack">
          <div @change=${add}>
            ${form.field('region', words.add, { choices: [['', ''], ...everywhere.filter(([region]) => !taken.has(region))], hint: words.addHint })}
          </div>
          <div class="actions" role="group" aria-label=${words.regions}>${[...regions].map(chip)}</div>
        </div>
        ${form.field('fee', words.feeIn(shop.currency), { value: zone.fee === undefined ? '' : toDecimal(zone.fee, shop.currencyDecimals), keyboard: 'decimal', hint: words.feeHint })}
        ${form.field('taxPercent', words.taxPercent, { value: zone.taxPercent, keyboard: 'decimal', hint: words.taxHint })}
        ${form.field('taxIncluded', words.taxIncluded, { value: zone.taxIncluded ? 'yes' : 'no', choices: Object.entries(words.taxChoices), wide: true })}
        ${form.buttons(editing ? t.save : words.create, '#/zones')}
      </form>`;
  return { title, view };
}

/** @param {string} typed no rate has thousands, so a comma can only be the decimal mark */
function percentage(typed) {
  const number = halfWidth(typed)
    .replace(/\s*[%％]$/, '')
    .replace(',', '.');
  if (!/^(\d{1,2}(\.\d{1,4})?|100)$/.test(number)) throw new Mistake(words.notAPercentage);
  return number;
}
