import { Problem, withQuery } from './http.js';
import { redraw } from './screen.js';

/** @import {Slice} from './types.js' */

const PAGE_SIZE = 48;

/** @type {Set<unknown>} */
const failingPolls = new Set();

/** Whether something on the screen has stopped updating. */
export const outOfTouch = () => failingPolls.size > 0;

/**
 * Runs a refresh at intervals, never two at once, and unless told otherwise only while the tab can be seen.
 * @param {AbortSignal} signal
 * @param {number | (() => number)} intervalMs
 * @param {() => unknown} refresh
 */
export function poll(signal, intervalMs, refresh, { whileHidden = false } = {}) {
  const interval = () => (typeof intervalMs === 'number' ? intervalMs : intervalMs());
  let timer = setTimeout(run, interval());
  let running = false;
  document.addEventListener('visibilitychange', run, { signal });
  signal.addEventListener('abort', () => failingPolls.delete(run));

  async function run() {
    if (signal.aborted || (document.hidden && !whileHidden) || running) return;
    clearTimeout(timer);
    running = true;
    let retryAfterMs = 0;
    try {
      await refresh();
      failingPolls.delete(run);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!signal.aborted) failingPolls.add(run);
      retryAfterMs = error.retryAfterMs;
    }
    running = false;
    timer = setTimeout(run, interval() + retryAfterMs);
    redraw();
  }
}

/**
 * A value from the API. A slow refresh never overwrites what was learnt after it began.
 * @template T
 */
export class Remote {
  #source;
  #version = 0;

  /**
   * @param {T} value
   * @param {() => Promise<T>} source
   */
  constructor(value, source) {
    this.value = value;
    this.#source = source;
  }

  /**
   * @template V
   * @param {() => Promise<V>} source
   */
  static async load(source) {
    return new Remote(await source(), source);
  }

  async refresh() {
    const version = ++this.#version;
    const value = await this.#source();
    if (version === this.#version) this.set(value);
  }

  /** @param {T} value */
  set(value) {
    this.#version++;
    this.value = value;
    redraw();
  }
}

/**
 * A list that the API gives a page at a time.
 * @template T
 */
export class PagedList {
  /** @type {T[]} */
  items = [];
  /** @type {string | null} */
  next = null;
  #pages = 1;
  #version = 0;
  #slice;

  /**
   * @param {(url: string) => Promise<Slice<T>>} get
   * @param {string} url
   * @param {Record<string, string | null>} [filters]
   */
  constructor(get, url, filters) {
    /** @param {string | null} cursor */
    this.#slice = (cursor) => get(withQuery(url, { ...filters, cursor, limit: PAGE_SIZE }));
  }

  /** Reads as many pages as have been asked for. */
  async refresh() {
    const version = ++this.#version;
    let { items, next } = await this.#slice(null);
    for (let page = 1; page < this.#pages && next; page++) {
      const slice = await this.#slice(next);
      items = items.concat(slice.items);
      next = slice.next;
    }
    if (version === this.#version) Object.assign(this, { items, next });
    redraw();
    return this;
  }

  async more() {
    const { items, next } = this;
    const slice = await this.#slice(next);
    this.#version++;
    this.#pages++;
    this.items = items.concat(slice.items);
    this.next = slice.next;
  }
}
