// The buyer's places in waiting rooms. They are watched from every page, so that no turn goes unannounced.
import { secondsUntil } from '../lib/clock.js';
import { isRefusal, leaveToPoll, path } from '../lib/http.js';
import { ALWAYS, poll } from '../lib/live.js';
import { redraw } from '../lib/screen.js';
import { currentBuyer, getMine, keptForBuyer } from './session.js';

/** @import {Order, Place} from '../lib/types.js' */

const MOST_WATCHED = 5;
const LOOK_MS = 1000;
const RETRY_MS = 5000;
/** A read may be two seconds old, and so from before what the buyer has just done. */
const READ_LAG_MS = 2500;

/** The sales to watch, which every tab shares. */
const watched = keptForBuyer('queues', /** @type {string[]} */ ([]));
/** @type {Map<string, {place: Place | undefined, dueAt: number, surerUntil: number}>} */
const known = new Map();

/** @param {Place | undefined} place */
export const inLine = (place) => place?.state === 'WAITING' || place?.state === 'ADMITTED';

/** @param {string} sale its id, as the shop spells it */
export const placeIn = (sale) => known.get(sale)?.place;

export const forgetPlaces = () => known.clear();

/** @param {string} sale */
const othersThan = (sale) => watched.read().filter((other) => other !== sale);

/** @param {string} sale also before a join is answered, so that a reload finds the place */
export const watch = (sale) => watched.write([sale, ...othersThan(sale)].slice(0, MOST_WATCHED));

/** The turns that the buyer has now. */
export const turns = () =>
  [...known].flatMap(([sale, { place }]) =>
    place?.state === 'ADMITTED' && place.turnEndsAt && secondsUntil(place.turnEndsAt)
      ? [{ sale, endsAt: place.turnEndsAt }]
      : [],
  );

/** @param {string} sale */
export async function readPlace(sale) {
  const buyerId = currentBuyer()?.buyerId;
  /** @type {Place | undefined} */
  const read =
    buyerId &&
    (await getMine(path`/api/waiting-room/${sale}`).catch((error) => {
      if (!isRefusal(error, 'NOT_FOUND')) throw error;
    }));
  if (!buyerId || buyerId !== currentBuyer()?.buyerId) return undefined;
  const { place, surerUntil = 0 } = known.get(sale) ?? {};
  const contradicts = read?.sku !== place?.sku || inLine(read) !== inLine(place);
  if (!contradicts || performance.now() > surerUntil) keep(sale, read, surerUntil);
  return placeIn(sale);
}

/**
 * @param {string} sale
 * @param {Place} place as it follows from what the buyer has just done
 */
export const learnPlace = (sale, place) => keep(sale, place, performance.now() + READ_LAG_MS);

/** @param {Order} order */
export function useTurnFor({ id, lines }) {
  known.forEach(({ place }, sale) => {
    if (place?.state === 'ADMITTED' && lines.some(({ sku }) => sku === place.sku)) {
      learnPlace(sale, { ...place, state: 'ORDERED', orderId: id });
    }
  });
}

/** In a hidden tab too, whose title then announces the turn. */
export const watchPlaces = () => poll(ALWAYS, LOOK_MS, readThoseDue, { whileHidden: true });

function readThoseDue() {
  const sales = new Set([...watched.read(), ...turns().map(({ sale }) => sale)]);
  const due = [...sales].filter((sale) => performance.now() >= (known.get(sale)?.dueAt ?? 0));
  return Promise.all(
    due.map((sale) => {
      known.set(sale, { place: undefined, surerUntil: 0, ...known.get(sale), dueAt: performance.now() + RETRY_MS });
      return readPlace(sale).catch(leaveToPoll);
    }),
  );
}

/**
 * @param {string} sale
 * @param {Place | undefined} place
 * @param {number} surerUntil
 */
function keep(sale, place, surerUntil) {
  // A little later than the queue's own page would ask, so that the two do not both.
  known.set(sale, { place, surerUntil, dueAt: performance.now() + (place?.pollAfterMs ?? RETRY_MS) + LOOK_MS / 2 });
  // A place that is sold out waits again if stock returns.
  if (inLine(place) || place?.state === 'SOLD_OUT') watch(sale);
  else watched.write(othersThan(sale));
  redraw();
}
