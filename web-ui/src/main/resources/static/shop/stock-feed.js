import { withQuery } from '../lib/http.js';
import { backOff } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';

/** @import {Product, StockLevel} from '../lib/types.js' */

const REDRAW_MS = 100;
const LONGEST_PAUSE_MS = 60_000;

/**
 * A sale's live stock. A browser allows six connections to a host over all its tabs, and a checkout needs one of
 * them, so a page has one feed and holds it only while it can be seen.
 */
export class StockFeed {
  /** @type {Map<string, StockLevel>} */
  #levels = new Map();
  /** @type {EventSource | undefined} */
  #source;
  #failures = 0;
  #reconnect = 0;
  #redrawDue = false;
  #url;
  /** Rises when the sale's products may be others: a new one has an event, and the stream ends when one leaves. */
  edition = 0;

  /**
   * @param {string} sale
   * @param {AbortSignal} signal
   */
  constructor(sale, signal) {
    this.#url = withQuery('/api/stock-events', { sale });
    if (signal.aborted) return;
    document.addEventListener('visibilitychange', () => this.#connect(), { signal });
    signal.addEventListener('abort', () => this.#close());
    this.#connect();
  }

  get live() {
    return this.#source?.readyState === EventSource.OPEN;
  }

  /** Once the products have been read again without the feed, its last word is the older one. */
  forget() {
    if (!this.live) this.#levels.clear();
  }

  /** @param {Product} product */
  current(product) {
    return { ...product, ...this.#levels.get(product.sku) };
  }

  #connect() {
    this.#close();
    if (document.hidden) return;
    this.#source = new EventSource(this.#url);
    this.#source.onmessage = (event) => this.#receive(JSON.parse(event.data));
    // The browser's own reconnection gives up at the first 503, and does not spread a crowd's return.
    this.#source.onerror = () => {
      this.edition++;
      this.#close();
      this.#reconnect = setTimeout(() => this.#connect(), 1000 + backOff(++this.#failures, LONGEST_PAUSE_MS));
    };
  }

  /** @param {StockLevel} level */
  #receive(level) {
    this.#failures = 0;
    if (!this.#levels.has(level.sku)) this.edition++;
    this.#levels.set(level.sku, level);
    if (this.#redrawDue) return;
    this.#redrawDue = true;
    setTimeout(() => {
      this.#redrawDue = false;
      redraw();
    }, REDRAW_MS);
  }

  #close() {
    clearTimeout(this.#reconnect);
    this.#source?.close();
  }
}
