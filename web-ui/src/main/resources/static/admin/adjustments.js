// Stock adjustments. One whose answer has not come is finished after a reload, so typing it again is a second one.
import { path } from '../lib/http.js';
import { formatChange, formatCount, sentences } from '../lib/language.js';
import { announce, messageFor, warn } from '../lib/notices.js';
import { Outbox } from '../lib/outbox.js';
import { change } from './operator.js';
import { t } from './text/index.js';

/** @typedef {{sku: string, delta: number, reason: string}} Adjustment */

/** @type {Outbox<Adjustment, import('../lib/types.js').StockedProduct>} */
export const adjustments = new Outbox('adjustments', ({ sku, ...json }, headers) =>
  change('POST', path`/products/${sku}/adjustments`, { json, headers }),
);

export function resumeAdjustments() {
  for (const { change, answer } of adjustments.resume()) {
    const which = t.earlierAdjustment(formatChange(change.delta), change.sku);
    answer.then(
      ({ total }) => announce({ text: sentences(which, t.adjusted(formatCount(total))) }),
      (error) => warn({ text: sentences(which, messageFor(error).text) }),
    );
  }
}
