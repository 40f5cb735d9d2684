import { Problem, send } from './http.js';
import { redraw } from './screen.js';

/** @import {Call} from './http.js' */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
const READ_PATIENCE_MS = 3000;

/** Past this a change is not sent again unasked: its maker may no longer want it. */
export const PATIENCE_MS = 10 * 60_000;

/**
 * @param {number} ms
 * @param {AbortSignal} [signal] ends it early
 */
export const pause = (ms, signal) =>
  new Promise((resume) => {
    setTimeout(resume, ms);
    signal?.addEventListener('abort', resume);
  });

/**
 * The pause before the next try: it doubles up to a ceiling, and is spread so that a crowd does not return as one.
 * @param {number} failures so far, from 1
 */
export const backOff = (failures, longestMs = LONGEST_PAUSE_MS) =>
  Math.min(longestMs, FIRST_PAUSE_MS * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);

/**
 * Repeats a request that is safe to repeat until its answer is conclusive, or patience runs out.
 * @template T
 * @param {(resent: boolean) => Promise<T>} attempt
 * @param {{patienceMs: number, onRetry?: (problem: Problem) => void, signal?: AbortSignal}} options
 * @returns {Promise<T>}
 */
export async function persistently(attempt, { patienceMs, onRetry, signal }) {
  const deadline = performance.now() + patienceMs;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt(failures > 1);
    } catch (error) {
      if (!(error instanceof Problem && error.inconclusive)) throw error;
      const wait = error.retryAfterMs + backOff(failures);
      if (signal?.aborted || performance.now() + wait > deadline) throw error;
      onRetry?.(error);
      await pause(wait, signal);
      // A sleeping device's timer can fire long after its time.
      if (signal?.aborted || performance.now() > deadline) throw error;
    }
  }
}

/**
 * A GET that rides out a hiccup.
 * @param {string} url
 * @param {Call} [call]
 */
export const get = (url, call) => persistently(() => send('GET', url, call), { patienceMs: READ_PATIENCE_MS });

/** @type {Map<AbortController, Problem>} */
const overdue = new Map();

/** @returns {Problem | undefined} what is keeping a change from its answer, if one is being sent again */
export const holdUp = () => [...overdue].find(([sending]) => !sending.signal.aborted)?.[1];

export function stopTrying() {
  overdue.forEach((_, sending) => sending.abort());
  redraw();
}

/**
 * Repeats what a tap asked for until it is answered. The page says so meanwhile, and offers to stop.
 * @template T
 * @param {(resent: boolean) => Promise<T>} attempt
 */
export async function untilAnswered(attempt, patienceMs = PATIENCE_MS) {
  const sending = new AbortController();
  /** @param {Problem} problem */
  function onRetry(problem) {
    overdue.set(sending, problem);
    redraw();
  }
  try {
    return await persistently(attempt, { patienceMs, onRetry, signal: sending.signal });
  } finally {
    overdue.delete(sending);
    redraw();
  }
}

/** crypto.randomUUID would do, but pages served over plain HTTP do not have it. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
