import { html } from '../lib/html.js';
import { withQuery } from '../lib/http.js';
import { announce } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { ask } from '../lib/widgets.js';
import { change, read } from './operator.js';
import { askForText } from './parts.js';
import { t } from './text/index.js';

/**
 * @param {string} buyerId
 * @returns {Promise<{reason: string} | undefined>}
 */
export const blockOf = async (buyerId) => (await read(withQuery('/blocked-buyers', { buyerId }))).items[0];

/**
 * @param {string} buyerId
 * @param {string} reason
 */
export async function block(buyerId, reason) {
  const earlier = await untilAnswered(() => blockOf(buyerId));
  await change('POST', '/blocked-buyers', { json: { buyerId, reason } });
  announce({ text: earlier ? t.blocks.wasAlready(buyerId, earlier.reason, reason) : t.blocks.done(buyerId) });
}

/** @param {string} buyerId */
export const askForReason = (buyerId) =>
  askForText({ title: t.blocks.blockQuestion(buyerId), intro: t.blocks.intro, label: t.reason, yes: t.blocks.block });

/**
 * The API blocks any text, so that someone can be kept out before they come. Here a slip is more likely.
 * @param {string} typed
 * @returns {Promise<string | undefined>} whom to block, unless the operator has thought better of it
 */
export async function buyerMeantBy(typed) {
  /** @param {Record<string, string>} filter */
  const anOrder = async (filter) => (await read(withQuery('/orders', { ...filter, limit: 1 }))).items[0];
  if ((await anOrder({ buyerId: typed })) || (await blockOf(typed))) return typed;
  const number = /^[\da-f]{8}[\da-f-]{0,28}(?=…?$)/i.exec(typed)?.[0];
  const order = number && (await anOrder({ search: number }));
  const buyerId = order ? order.buyerId : typed;
  const body = html`<p>${order ? t.blocks.isAnOrder(buyerId) : t.blocks.unknown}</p>`;
  const yes = order ? t.blocks.block : t.blocks.blockAnyway;
  return (await ask({ title: t.blocks.blockQuestion(buyerId), body, yes, no: common.cancel })) && buyerId;
}
