// The calls of a sign-in by e-mail, which buyers and staff make alike.
import { solve } from './challenge.js';
import { Mistake } from './form.js';
import { isRefusal, send } from './http.js';
import { halfWidth } from './money.js';
import { untilAnswered } from './retry.js';
import { common } from './text/index.js';

/** Earlier codes go on working, and the mail that arrives first may be any of them. */
export const CODES_TRIED = 3;

/** @type {(call: string, json: unknown, headers?: Record<string, string>) => Promise<any>} */
const post = (call, json, headers) =>
  untilAnswered(() =>
    send('POST', `/api/sign-in/${call}`, { json, headers }).catch((error) => {
      // Asking again would not help for minutes.
      throw call.endsWith('codes') && isRefusal(error, 'RATE_LIMITED') ? new Mistake(common.signIn.tooMany) : error;
    }),
  );

/**
 * Solves a challenge first, if the shop wants that.
 * @param {'codes' | 'staff-codes'} call
 * @param {string} email
 * @returns {Promise<string>} the request's id
 */
export async function requestCode(call, email) {
  const { requestId } = await post(call, { email }).catch(async (error) => {
    if (!isRefusal(error, 'CHALLENGE_NEEDED')) throw error;
    const { pass } = await post('passes', { email, solution: await solve(await post('challenges', { email })) });
    return post(call, { email }, { 'Stockade-Pass': pass });
  });
  return requestId;
}

/**
 * @param {'tokens' | 'staff-tokens'} call
 * @param {string} requestId
 * @param {string} code or the secret in a link
 * @param {string} key the same for each send, so that a lost answer does not use the code up
 */
export const prove = (call, requestId, code, key) => post(call, { requestId, code }, { 'Idempotency-Key': key });

/**
 * Tries a code against each request in turn.
 * @template T
 * @param {string[]} requestIds
 * @param {(requestId: string) => Promise<T>} attempt
 */
export async function firstAccepted(requestIds, attempt) {
  for (const requestId of requestIds) {
    try {
      return await attempt(requestId);
    } catch (error) {
      if (!isRefusal(error, 'UNAUTHENTICATED')) throw error;
    }
  }
  throw new Mistake(common.signIn.wrongCode);
}

/**
 * @param {number} length
 * @returns {(typed: string) => string}
 */
export const digitsOf = (length) => (typed) => {
  const digits = halfWidth(typed).replace(/[\s-]/g, '');
  if (digits.length !== length || /\D/.test(digits)) throw new Mistake(common.signIn.notDigits(length));
  return digits;
};
