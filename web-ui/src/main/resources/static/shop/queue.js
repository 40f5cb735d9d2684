import { go, openPage } from '../lib/app.js';
import { html } from '../lib/html.js';
import { path, Problem } from '../lib/http.js';
import { ask } from '../lib/widgets.js';
import { changeMine, currentBuyer, getMine } from './session.js';
import { t } from './text/index.js';

/** @import {Place} from '../lib/types.js' */

/** @type {{sale: string, place: Place} | undefined} */
let justJoined;

/** @param {Place | undefined} place */
export const inLine = (place) => place?.state === 'WAITING' || place?.state === 'ADMITTED';

/**
 * The place belongs to the buyer, not the page, so a reload or another tab finds the same one.
 * @param {string} sale
 * @returns {Promise<Place | undefined>}
 */
export async function placeIn(sale) {
  // A read may be two seconds old, and so from before the join.
  const fresh = justJoined?.sale === sale ? justJoined.place : undefined;
  justJoined = undefined;
  if (fresh || !currentBuyer()) return fresh;
  try {
    return await getMine(path`/api/waiting-room/${sale}`);
  } catch (error) {
    if (error instanceof Problem && error.code === 'NOT_FOUND') return undefined;
    throw error;
  }
}

/**
 * Takes the buyer's one place in a sale, asking first if that would replace the one they have.
 * @param {string} sale
 * @param {string} sku
 * @param {number} quantity
 */
export async function joinQueue(sale, sku, quantity) {
  const present = await placeIn(sale);
  const differs = inLine(present) && (present?.sku !== sku || present.quantity !== quantity);
  const body = html`<p>${present?.state === 'ADMITTED' ? t.queue.switchLosesTurn : t.queue.switchKeepsRank}</p>`;
  if (!differs || (await ask({ title: t.queue.switchQuestion, body, yes: t.queue.switch, no: t.queue.stay }))) {
    justJoined = {
      sale,
      place: await changeMine('POST', path`/api/waiting-room/${sale}`, { json: { sku, quantity } }),
    };
  }
  const page = path`#/queue/${sale}`;
  if (location.hash === page) await openPage();
  else go(page);
}
