import { openPage } from '../lib/app.js';
import { Problem, send } from '../lib/http.js';
import { PagedList } from '../lib/live.js';
import { get, persistently } from '../lib/retry.js';

/** @import {Call} from '../lib/http.js' */

// In sessionStorage, so that the token goes when the tab does.
const SLOT = 'stockade.operator';
const API = '/api/admin';

export const signedIn = () => sessionStorage.getItem(SLOT) !== null;

/** @param {string} token */
export async function signIn(token) {
  await get(`${API}/sales?limit=1`, { token });
  sessionStorage.setItem(SLOT, token);
  await openPage();
}

export function signOut() {
  sessionStorage.removeItem(SLOT);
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
    if (error instanceof Problem && error.status === 401 && signedIn()) signOut();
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
 * A change that is safe to repeat, repeated until it is answered.
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 */
export const change = (method, url, call) => persistently(() => sendOnce(method, url, call));

/**
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 */
export const sendOnce = (method, url, call) => asOperator((token) => send(method, API + url, { ...call, token }));

/**
 * Reads a sale or product for a form. Saving sends only the fields that differ, and is refused if anyone has edited
 * it meanwhile. It is sent once: a resend would be refused for conflicting with itself.
 * @param {string} url
 */
export async function openForEditing(url) {
  const { value, etag } = await read(url, {
    read: async (response) => ({ value: await response.json(), etag: response.headers.get('ETag') }),
  });
  // A proxy that compresses marks the tag as weak, and a weak tag never satisfies If-Match.
  const headers = { 'If-Match': etag.replace(/^W\//, '') };
  /** @param {Record<string, unknown>} fields */
  function save(fields) {
    const changed = Object.entries(fields).filter(
      ([name, given]) => JSON.stringify(given) !== JSON.stringify(value[name] ?? null),
    );
    return sendOnce('PATCH', url, { json: Object.fromEntries(changed), headers });
  }
  return { value, save };
}
