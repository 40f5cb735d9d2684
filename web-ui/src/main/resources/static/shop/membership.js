// Which presales the buyer is let into, and the codes that let them in.
import { secondsUntil, stateOf } from '../lib/clock.js';
import { Mistake } from '../lib/form.js';
import { isRefusal, leaveToPoll, path, send } from '../lib/http.js';
import { announce, messageFor, warn } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { as, canBuy, currentBuyer, getMine, keptForBuyer, requireBuyer } from './session.js';
import { t } from './text/index.js';

/** @import {Sale} from '../lib/types.js' */

/** A link's code waits here while its visitor signs in, which may end in another tab. */
const FROM_LINK = 'stockade.code.';
const MOST_KEPT = 20;

const memberOf = keptForBuyer('presales', /** @type {string[]} */ ([]));
/** @type {Set<string>} */
const askedAbout = new Set();

/** @param {Sale} sale */
export const isMember = (sale) => memberOf.read().includes(sale.id);

/** @param {Sale} sale whether members can order, or soon will, ahead of everyone else */
export const hasPresale = ({ presaleOpensAt, opensAt }) => !!presaleOpensAt && !!opensAt && secondsUntil(opensAt) > 0;

/** @param {Sale} sale */
export const openingOf = (sale) => (sale.presaleOpensAt && isMember(sale) ? sale.presaleOpensAt : sale.opensAt);

/** @param {Sale} sale its state for this buyer */
export const stateFor = (sale) => stateOf(sale, openingOf(sale));

/** @param {Sale} sale one with a presale and a waiting room */
export const howDrawn = (sale) => (isMember(sale) ? t.presale.membersDraw : t.presale.publicDraw);

/** @param {Sale} sale */
export const codeFromLink = (sale) => localStorage.getItem(FROM_LINK + sale.id.toLowerCase());

/** Runs before the page is opened, so that a code is not left in the address bar to be passed on. */
export function takeCodeFromLink() {
  const [, sale, query] =
    /^#?\/sales\/([\w.-]+)\?(.*)/.exec(location.hash || location.pathname + location.search) ?? [];
  const parameters = new URLSearchParams(query);
  const code = parameters.get('code');
  if (!code) return;
  localStorage.setItem(FROM_LINK + sale.toLowerCase(), code);
  parameters.delete('code');
  history.replaceState(null, '', `/sales/${sale}${parameters.size ? `?${parameters}` : ''}`);
}

/**
 * @param {Sale} sale
 * @param {string} code
 */
export async function redeem(sale, code) {
  /** @param {string} token */
  const attempt = (token) =>
    send('POST', path`/api/sales/${sale.id}/access`, { token, json: { code } }).catch((error) => {
      // Asking again would not help for up to an hour.
      throw isRefusal(error, 'RATE_LIMITED') ? new Mistake(t.presale.tooMany) : error;
    });
  const buyer = await requireBuyer();
  await as(buyer, (token) => untilAnswered(() => attempt(token)));
  noteMember(sale, buyer);
  announce({ text: t.presale.accepted });
}

/**
 * Redeems the code that a link brought or, once for each page load, asks whether the buyer redeemed one elsewhere.
 * @param {Sale} sale
 */
export async function learnMembership(sale) {
  const code = codeFromLink(sale);
  if (code && canBuy()) return redeemFromLink(sale, code);
  const buyer = currentBuyer();
  const question = `${sale.id} ${buyer?.buyerId}`;
  if (!buyer || !hasPresale(sale) || isMember(sale) || askedAbout.has(question)) return;
  askedAbout.add(question);
  try {
    if ((await getMine(path`/api/sales/${sale.id}/access`)).member) noteMember(sale, buyer);
  } catch (error) {
    leaveToPoll(error);
    askedAbout.delete(question);
  }
}

let redeeming = false;

/**
 * @param {Sale} sale
 * @param {string} code
 */
async function redeemFromLink(sale, code) {
  if (redeeming) return;
  redeeming = true;
  try {
    await redeem(sale, code);
  } catch (error) {
    warn(error instanceof Mistake ? { text: error.message } : messageFor(error));
    // The code is still good for when they have signed in again.
    if (isRefusal(error, 'UNAUTHENTICATED')) return;
  } finally {
    redeeming = false;
  }
  localStorage.removeItem(FROM_LINK + sale.id.toLowerCase());
}

/**
 * @param {Sale} sale
 * @param {import('./session.js').Buyer} buyer
 */
function noteMember(sale, buyer) {
  memberOf.write([...new Set([sale.id, ...memberOf.read(buyer)])].slice(0, MOST_KEPT), buyer);
  redraw();
}
