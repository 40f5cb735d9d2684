import { now } from './clock.js';
import { noAnswer, Problem } from './http.js';
import { newKey, PATIENCE_MS } from './retry.js';
import { redraw } from './screen.js';

const MOST_WAITING = 200;

/**
 * Changes that are sent one at a time, in the order of their taps. Each has an idempotency key of its own, which no
 * later tap shares. They wait in sessionStorage, so that after a reload they are finished and not typed again.
 * @template Change, Answer
 */
export class Outbox {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {Set<string>} */
  #taken = new Set();
  #slot;
  #deliver;

  /**
   * @param {string} name
   * @param {(change: Change, headers: Record<string, string>) => Promise<Answer>} deliver
   */
  constructor(name, deliver) {
    this.#slot = `stockade.outbox.${name}`;
    this.#deliver = deliver;
  }

  /** Those with no answer yet, oldest first. */
  get changes() {
    return this.#entries.map((entry) => entry.change);
  }

  /** @param {Change} change */
  async send(change) {
    if (this.#entries.length >= MOST_WAITING) throw new Problem({ code: 'RATE_LIMITED', status: 429 });
    const entry = { change, key: newKey(), askedAt: now() };
    this.#entries = [...this.#entries, entry];
    return this.#take(entry);
  }

  /** Takes up what the page before a reload left, and gives each with its coming answer. */
  resume() {
    return this.#entries
      .filter((entry) => !this.#taken.has(entry.key))
      .map((entry) => ({ change: entry.change, answer: this.#take(entry) }));
  }

  /** @param {{change: Change, key: string, askedAt: number}} entry */
  #take({ change, key, askedAt }) {
    this.#taken.add(key);
    const answer = this.#last
      .then(() => {
        if (now() - askedAt > PATIENCE_MS) throw noAnswer();
        return this.#deliver(change, { 'Idempotency-Key': key });
      })
      .finally(() => {
        this.#entries = this.#entries.filter((entry) => entry.key !== key);
        this.#taken.delete(key);
      });
    this.#last = answer.catch(() => {});
    return answer;
  }

  /** @returns {{change: Change, key: string, askedAt: number}[]} */
  get #entries() {
    return JSON.parse(sessionStorage.getItem(this.#slot) ?? '[]');
  }

  set #entries(entries) {
    sessionStorage.setItem(this.#slot, JSON.stringify(entries));
    redraw();
  }
}
