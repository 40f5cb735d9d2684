import { openPage, reopenPage } from '../lib/app.js';
import { leaveToPoll, Problem, send } from '../lib/http.js';
import { PagedList, poll } from '../lib/live.js';
import { warn } from '../lib/notices.js';
import { get, untilAnswered } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { noteAccess, ownAccess } from './roles.js';

/** @import {Call} from '../lib/http.js' */

// In sessionStorage, so that the token goes when the tab does.
const SLOT = 'stockade.operator';
const API = '/api/admin';
export const SIGNED_OUT = 'stockade.staff-signed-out';

export const LIST_POLL_MS = 5000;

export const signedIn = () => sessionStorage.getItem(SLOT) !== null;

/** @param {string} token */
export async function signIn(token) {
  noteAccess(await get(`${API}/me`, { token }));
  sessionStorage.setItem(SLOT, token);
}

/** Follows a change of role, or a removal, also on a page that asks nothing. The operator token has neither. */
export async function refreshAccess() {
  if (!signedIn() || ownAccess()?.actor === 'operator') return;
  const access = await read('/me').catch(leaveToPoll);
  if (!access || !signedIn() || JSON.stringify(access) === JSON.stringify(ownAccess())) return;
  noteAccess(access);
  await reopenPage();
}

/** @param {boolean} byChoice after which the next person at this browser may be someone else */
export function signOut(byChoice) {
  sessionStorage.removeItem(SLOT);
  noteAccess(undefined);
  if (byChoice) localStorage.setItem(SIGNED_OUT, 'true');
  else warn({ text: common.refusals.UNAUTHENTICATED });
  return openPage();
}

/**
 * @template T
 * @param {(token: string) => Promise<T>} request
 */
async function asOperator(request) {
  try {
    return await request(sessionStorage.getItem(SLOT) ?? '');
  } catch (error) {
    if (error instanceof Problem && error.status === 401 && signedIn()) signOut(false);
    throw error;
  }
}

/**
 * @param {string} url below /api/admin, as in the rest of this file
 * @param {Call} [call]
 */
export const read = (url, call) => asOperator((token) => get(API + url, { ...call, token }));

/**
 * @param {string} url
 * @param {Record<string, string | null>} [filters]
 * @returns {Promise<PagedList<any>>}
 */
export const readList = (url, filters) => new PagedList(read, url, filters).refresh();

/**
 * A list that shows what others change.
 * @param {AbortSignal} signal
 * @param {string} url
 * @param {Record<string, string | null>} [filters]
 */
export async function followList(signal, url, filters) {
  const list = await readList(url, filters);
  poll(signal, LIST_POLL_MS, () => list.refresh());
  return list;
}

/**
 * A change that is safe to repeat, repeated until it is answered.
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 */
export const change = (method, url, call) => untilAnswered(() => sendOnce(method, url, call));

/**
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 */
export const sendOnce = (method, url, call) => asOperator((token) => send(method, API + url, { ...call, token }));
