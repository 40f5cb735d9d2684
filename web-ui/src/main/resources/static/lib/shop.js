import { setClock } from './clock.js';
import { send } from './http.js';
import { persistently } from './retry.js';

/** @import {Shop} from './types.js' */

/** The shop's settings. They are loaded before any page is. */
export const shop = /** @type {Shop} */ ({});

/** Loads the settings and sets the clock. */
export function loadShop() {
  return persistently(
    async () => {
      const askedAt = performance.now();
      Object.assign(shop, await send('GET', '/api/shop'));
      setClock(shop.now, askedAt);
    },
    { patienceMs: 5000 },
  );
}
