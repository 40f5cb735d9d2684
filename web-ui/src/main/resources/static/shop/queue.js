import { onward } from '../lib/app.js';
import { secondsUntil, stopwatch } from '../lib/clock.js';
import { html } from '../lib/html.js';
import { path, Problem } from '../lib/http.js';
import { Activity, announce, warn } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { ask } from '../lib/widgets.js';
import { withPasses } from './passes.js';
import { inLine, learnPlace, readPlace, watch } from './places.js';
import { explainRefusal } from './refusals.js';
import { changeMine, requireBuyer } from './session.js';
import { t } from './text/index.js';

/** @import {Place} from '../lib/types.js' */
/** @import {Wish} from './refusals.js' */

export const joining = new Activity();

/**
 * Takes the buyer's one place in a sale, asking first if that would replace the one they have.
 * @param {string} sale
 * @param {Wish} wish
 * @param {boolean} [switching] whether they have chosen to replace it, so that only a turn is worth a question
 */
export const joinQueue = (sale, wish, switching = false) =>
  joining.run(async () => {
    const goOn = onward();
    const { sku, quantity } = wish;
    const present = await untilAnswered(() => readPlace(sale));
    const same = present?.sku === sku && [present.quantity, present.requested].includes(quantity);
    if (!present || !inLine(present) || same || (switching && !present.turnEndsAt) || (await mayReplace(present))) {
      try {
        const buyer = await requireBuyer();
        watch(sale);
        const url = path`/api/waiting-room/${sale}`;
        learnPlace(
          sale,
          await withPasses(buyer, (headers) => changeMine('POST', url, { json: { sku, quantity }, headers })),
        );
      } catch (error) {
        if (!(error instanceof Problem) || error.inconclusive) throw error;
        // The queue's page says why a buyer who was removed is not let back in.
        if (error.code !== 'NOT_ADMITTED') return warn(explainRefusal(error, [wish]));
      }
    }
    const href = path`#/queue/${sale}`;
    if (!goOn(href)) announce({ text: t.queue.hasPlace, link: { href, label: t.queue.seePlace } });
  });

/** @param {Place} place */
function mayReplace({ turnEndsAt }) {
  const cost = turnEndsAt ? t.queue.switchLosesTurn(stopwatch(secondsUntil(turnEndsAt))) : t.queue.switchKeepsRank;
  return ask({ title: t.queue.switchQuestion, body: html`<p>${cost}</p>`, yes: t.queue.switch, no: t.queue.stay });
}
