import { isReturning } from './history.js';
import { leaveToPoll, Problem, withQuery } from './http.js';
import { redraw } from './screen.js';

/** @import {Slice} from './types.js' */

const PAGE_SIZE = 48;

/** @type {Set<unknown>} */
const failingPolls = new Set();

/** @type {Map<string, number>} */
const pagesShown = new Map();

/** @type {() => unknown} */
let refused = () => undefined;

/** For a poll that outlives every page. */
export const ALWAYS = new AbortController().signal;

/** @param {typeof refused} listener told when the shop refuses what a page shows, which no reconnecting would mend */
export function onRefusedPoll(listener) {
  refused = listener;
}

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
      if (signal.aborted) return;
      if (error.inconclusive) failingPolls.add(run);
      else refused();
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
  /** @type {((value: T) => void) | undefined} */
  #onRead;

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
   * @param {V} [known] shown at once, and also if the shop cannot be reached
   * @param {(value: V) => void} [onRead] told of each value that comes from the shop
   */
  static async load(source, known, onRead) {
    const remote = new Remote(known ?? (await source()), source);
    remote.#onRead = onRead;
    if (known) remote.refresh().catch(leaveToPoll);
    else onRead?.(remote.value);
    return remote;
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
    this.#onRead?.(value);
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
  loaded = false;
  #pages;
  #version = 0;
  #name;
  #slice;

  /**
   * @param {(url: string) => Promise<Slice<T>>} get
   * @param {string} url
   * @param {Record<string, string | null>} [filters]
   */
  constructor(get, url, filters) {
    this.#name = withQuery(url, { ...filters });
    this.#pages = (isReturning() && pagesShown.get(this.#name)) || 1;
    pagesShown.set(this.#name, this.#pages);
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
    if (version === this.#version) Object.assign(this, { items, next, loaded: true });
    redraw();
    return this;
  }

  /** @param {T} item one that the shop has just removed */
  drop(item) {
    this.#version++;
    this.items = this.items.filter((other) => JSON.stringify(other) !== JSON.stringify(item));
    redraw();
  }

  async more() {
    const { items, next } = this;
    const slice = await this.#slice(next);
    this.#version++;
    pagesShown.set(this.#name, ++this.#pages);
    this.items = items.concat(slice.items);
    this.next = slice.next;
  }
}
