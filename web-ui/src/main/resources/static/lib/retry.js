import { Problem, send } from './http.js';

/** @import {Call} from './http.js' */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
const READ_PATIENCE_MS = 3000;
const WRITE_PATIENCE_MS = 20_000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * The pause before the next try: it doubles up to a ceiling, and is spread so that a crowd does not return as one.
 * @param {number} failures so far, from 1
 */
export const backOff = (failures, longestMs = LONGEST_PAUSE_MS) =>
  Math.min(longestMs, FIRST_PAUSE_MS * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);

/**
 * Repeats a request that is safe to repeat until its answer is conclusive, or patience runs out.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {{patienceMs?: number, onRetry?: (problem: Problem) => void}} [options]
 * @returns {Promise<T>}
 */
export async function persistently(attempt, { patienceMs = WRITE_PATIENCE_MS, onRetry } = {}) {
  const deadline = performance.now() + patienceMs;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.inconclusive)) throw error;
      const wait = error.retryAfterMs + backOff(failures);
      if (performance.now() + wait > deadline) throw error;
      onRetry?.(error);
      await pause(wait);
    }
  }
}

/**
 * A GET that rides out a hiccup.
 * @param {string} url
 * @param {Call} [call]
 */
export const get = (url, call) => persistently(() => send('GET', url, call), { patienceMs: READ_PATIENCE_MS });

/** crypto.randomUUID would do, but pages served over plain HTTP do not have it. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * Gives a change one idempotency key until its outcome is known, so that asking again, even after a reload,
 * cannot make it twice.
 * @template T
 * @param {unknown[]} change whatever tells this change from another
 * @param {(headers: Record<string, string>) => Promise<T>} request
 */
export async function exactlyOnce(change, request) {
  const slot = `stockade.key.${JSON.stringify(change)}`;
  const key = sessionStorage.getItem(slot) ?? newKey();
  sessionStorage.setItem(slot, key);
  try {
    const answer = await request({ 'Idempotency-Key': key });
    sessionStorage.removeItem(slot);
    return answer;
  } catch (error) {
    if (error instanceof Problem && !error.inconclusive && error.status !== 401) sessionStorage.removeItem(slot);
    throw error;
  }
}
