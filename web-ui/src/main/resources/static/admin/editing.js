// Creating and editing what the catalogue has, where an answer may be lost and a colleague may be at the same record.
import { Problem } from '../lib/http.js';
import { untilAnswered } from '../lib/retry.js';
import { change, read, sendOnce } from './operator.js';

/** @typedef {Record<string, unknown>} Values */

/**
 * The API takes the same values again as a repeat. Unless this was one, the operator is told that they exist.
 * @param {string} url
 * @param {Values} json
 */
export const create = (url, json) =>
  untilAnswered(async (resent) => {
    const status = await sendOnce('PUT', url, { json, read: async (response) => response.status });
    if (status !== 201 && !resent) throw new Problem({ code: 'ALREADY_EXISTS', status: 409 });
  });

/**
 * Reads a record for a form. Saving sends only the fields that differ, and is refused if anyone else has
 * edited it meanwhile.
 * @param {string} url
 */
export async function openForEditing(url) {
  let base = await readTagged(url);
  /** @type {Values | undefined} */
  let unanswered;

  /** @param {Values} fields */
  async function save(fields) {
    if (unanswered) {
      // If that save arrived, it is the operator's own edit and no conflict.
      const present = await readTagged(url);
      if (!differences(unanswered, present.value).length) base = present;
    }
    const json = Object.fromEntries(differences(fields, base.value));
    try {
      await change('PATCH', url, { json, headers: { 'If-Match': base.etag } });
    } catch (error) {
      if (error instanceof Problem && error.inconclusive) unanswered = fields;
      throw error;
    }
  }
  return { value: base.value, save };
}

/** @param {string} url */
const readTagged = (url) =>
  read(url, {
    // A proxy that compresses marks the tag as weak, and a weak tag never satisfies If-Match.
    read: async (response) => ({
      value: await response.json(),
      etag: response.headers.get('ETag')?.replace(/^W\//, ''),
    }),
  });

/**
 * @param {Values} fields
 * @param {Values} stored
 */
const differences = (fields, stored) =>
  Object.entries(fields).filter(([name, given]) => comparable(name, given) !== comparable(name, stored[name]));

/**
 * @param {string} name
 * @param {unknown} value
 */
const comparable = (name, value) =>
  value && name.endsWith('At') ? Date.parse(String(value)) : JSON.stringify(value ?? null);
