import { onward } from '../lib/app.js';
import { formatTime, now, secondsUntil } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { path } from '../lib/http.js';
import { sentences } from '../lib/language.js';
import { announce } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { ask, backLink } from '../lib/widgets.js';
import { create, openForEditing } from './editing.js';
import { Form, Mistake } from '../lib/form.js';
import { description, identifier, instant, localMinute, MAX_STOCK, text, wholeNumber } from './inputs.js';
import { read } from './operator.js';
import { pageHead } from './parts.js';
import { PictureField } from './picture-field.js';
import { t } from './text/index.js';

/** @import {Sale} from '../lib/types.js' */

const USUAL_HOLD_SECONDS = 900;
const USUAL_UNPAID_ORDERS = 5;
const MOST_UNPAID_ORDERS = 1000;
const LONGEST_HOLD_SECONDS = 86_400;
const LONGEST_TURN_SECONDS = 3600;

/**
 * Creates a sale, perhaps with the rules of the one named by ?from=, or, given an id, edits one.
 * @type {import('../lib/app.js').Page}
 */
export async function saleForm({ id, query }) {
  const editing = id ? await openForEditing(path`/sales/${id}`) : undefined;
  /** @type {Partial<Sale>} */
  const sale = editing?.value ?? (await startingFrom(query.get('from')));
  const hero = new PictureField('heroUrl', t.hero, sale.heroUrl);

  const form = new Form(async (fields) => {
    const goOn = onward();
    const name = fields.required('name', text);
    const url = path`/sales/${id || fields.required('id', identifier)}`;
    const opensAt = fields.optional('opensAt', instant(sale.opensAt));
    const closesAt = fields.optional('closesAt', (typed) => {
      const time = instant(sale.closesAt)(typed);
      if (opensAt && Date.parse(time) <= Date.parse(opensAt)) throw new Mistake(t.mistakes.closesFirst);
      return time;
    });
    const presaleOpensAt = fields.optional('presaleOpensAt', (typed) => {
      const time = instant(sale.presaleOpensAt)(typed);
      if (!opensAt || Date.parse(time) >= Date.parse(opensAt)) throw new Mistake(t.codes.presaleFirst);
      return time;
    });
    const limitPerBuyer = fields.optional('limitPerBuyer', wholeNumber(1, MAX_STOCK));
    const holdSeconds = fields.required('holdSeconds', wholeNumber(1, LONGEST_HOLD_SECONDS));
    const maxUnpaidOrders = fields.optional('maxUnpaidOrders', wholeNumber(1, MOST_UNPAID_ORDERS));
    const waitingRoom = fields.optional('turnSeconds', (typed) => ({
      turnSeconds: wholeNumber(1, LONGEST_TURN_SECONDS)(typed),
    }));
    const json = {
      name,
      presaleOpensAt,
      opensAt,
      closesAt,
      limitPerBuyer,
      maxUnpaidOrders,
      holdSeconds,
      waitingRoom,
      ships: fields.required('ships', (chosen) => chosen === 'yes'),
      challenge: fields.required('challenge', (chosen) => chosen === 'yes'),
      description: fields.optional('description', description),
      visibility: fields.required('visibility', (chosen) => {
        if (chosen === 'ARCHIVED' && !(closesAt && Date.parse(closesAt) <= now()))
          throw new Mistake(t.visibility.notClosed);
        return chosen;
      }),
      heroUrl: (await hero.read(fields))[0] ?? null,
    };
    // While the public opening is still to come, it is the presale that saving may open.
    const early = presaleOpensAt && opensAt && secondsUntil(opensAt) > 0;
    const before = early ? { ...sale, opensAt: sale.presaleOpensAt ?? sale.opensAt } : sale;
    if (!(await mayTakeEffectAtOnce(before, early ? presaleOpensAt : opensAt, closesAt))) return;
    await (editing ? editing.save(json) : create(url, json));
    if (!goOn(`#${url}`)) announce({ text: t.saved(name) });
  });

  const title = editing ? t.editSale : t.newSale;
  const back = editing ? path`#/sales/${id}` : '#/';
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const type = 'datetime-local';
  const view = () =>
    html`${backLink(back, editing?.value.name ?? t.sales)}
      ${pageHead(title, sentences(query.has('from') && t.copyIntro, t.timesAreIn(zone)))}
      <form class="card fields" novalidate @submit=${form.submit}>
        ${form.field('name', t.name, { value: sale.name, wide: !!editing })}
        ${editing ? nothing : form.field('id', t.saleId, { hint: t.idHint })}
        ${form.field('opensAt', t.opens, { type, value: sale.opensAt && localMinute(sale.opensAt), hint: t.opensHint })}
        ${form.field('closesAt', t.closes, { type, value: sale.closesAt && localMinute(sale.closesAt), hint: t.closesHint })}
        ${form.field('presaleOpensAt', t.codes.presaleOpens, { type, value: sale.presaleOpensAt && localMinute(sale.presaleOpensAt), hint: t.codes.presaleHint })}
        ${form.field('challenge', t.challenge.title, { value: sale.challenge ? 'yes' : 'no', choices: Object.entries(t.challenge.forSale), hint: t.challenge.hint })}
        ${form.field('limitPerBuyer', t.limit, { value: sale.limitPerBuyer, keyboard: 'numeric', hint: t.limitHint })}
        ${form.field('holdSeconds', t.holdSeconds, { value: sale.holdSeconds, keyboard: 'numeric', hint: t.holdHint })}
        ${form.field('maxUnpaidOrders', t.maxUnpaid, { value: sale.maxUnpaidOrders, keyboard: 'numeric', hint: t.maxUnpaidHint })}
        ${form.field('turnSeconds', t.room.turnSeconds, { value: sale.waitingRoom?.turnSeconds, keyboard: 'numeric', hint: t.room.turnHint })}
        ${form.field('ships', t.ships.title, { value: sale.ships ? 'yes' : 'no', choices: Object.entries(t.ships.choices), hint: shop.shipsTo?.length ? '' : t.ships.noZones, wide: true })}
        ${form.field('visibility', t.visibility.title, { value: sale.visibility, choices: Object.entries(t.visibility.choices), wide: true })}
        ${form.field('description', t.description, { type: 'lines', value: sale.description, hint: t.descriptionHint, wide: true })}
        ${hero.view(form)} ${form.buttons(editing ? t.save : t.createSale, back)}
      </form>`;
  return { title, view };
}

/**
 * @param {string | null} original
 * @returns {Promise<Partial<Sale>>}
 */
async function startingFrom(original) {
  if (!original) return { holdSeconds: USUAL_HOLD_SECONDS, maxUnpaidOrders: USUAL_UNPAID_ORDERS };
  /** @type {Sale} */
  const sale = await read(path`/sales/${original}`);
  const visibility = sale.visibility === 'ARCHIVED' ? 'LISTED' : sale.visibility;
  return { ...sale, id: undefined, presaleOpensAt: undefined, opensAt: undefined, closesAt: undefined, visibility };
}

/**
 * Asks if the times would open or close the sale as soon as it is saved, which a slip in the year also does.
 * @param {Partial<Sale>} before
 * @param {string | null} opensAt
 * @param {string | null} closesAt
 */
async function mayTakeEffectAtOnce(before, opensAt, closesAt) {
  /** @type {(time: string | null | undefined) => time is string} */
  const isPast = (time) => !!time && Date.parse(time) <= now();
  /** @type {(words: typeof t.atOnce.opens, cause: string) => Promise<unknown>} */
  const confirm = ({ question, yes }, cause) =>
    ask({ title: question, body: html`<p>${cause}</p>`, yes, no: t.goBack });
  if (isPast(closesAt))
    return isPast(before.closesAt) || confirm(t.atOnce.closes, t.atOnce.isPast(formatTime(closesAt)));
  const wasUpcoming = !!before.opensAt && secondsUntil(before.opensAt) > 0;
  if (opensAt === null) return !wasUpcoming || confirm(t.atOnce.opens, t.atOnce.noOpening);
  const opens = (wasUpcoming || !before.id) && Date.parse(opensAt) <= now();
  return !opens || confirm(t.atOnce.opens, t.atOnce.isPast(formatTime(opensAt)));
}
