import { html, nothing } from './html.js';
import { Problem } from './http.js';
import { icon } from './icons.js';
import { outOfTouch } from './live.js';
import { holdUp, stopTrying } from './retry.js';
import { redraw } from './screen.js';
import { common } from './text/index.js';

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {string} [detail]
 * @property {{href: string, label: string}} [link]
 * @property {() => Message | undefined} [follow] what to say as things stand now; nothing once it has stopped being true
 */

/** Also longer than a page takes to learn what lay behind a refusal. */
const TIME_TO_READ_MS = 5000;

/** A message that is in view, and keeps up with what it is about. */
export class Notice {
  #since = performance.now();
  #follow;
  /** @type {Message | undefined} */
  #message;

  /** @param {Message} message */
  constructor(message) {
    this.#message = message;
    this.#follow = message.follow;
  }

  /** Once it has gone, it does not come back. */
  get message() {
    if (this.#message && this.#follow) {
      const unread = performance.now() - this.#since < TIME_TO_READ_MS;
      this.#message = this.#follow() ?? (unread ? this.#message : undefined);
    }
    return this.#message;
  }
}

/** @type {{tone: 'good' | 'bad', shown: Notice} | undefined} */
let notice;

/** @type {(problem: Problem) => Message} */
let explain = (problem) => ({ text: refusal(problem.code) });

/** @param {typeof explain} wording how this audience is told of a refusal */
export function explainProblemsWith(wording) {
  explain = wording;
}

/**
 * @param {string} code
 * @param {Record<string, string>} [preferred] sentences that take the place of the common ones
 */
export function refusal(code, preferred) {
  /** @type {Record<string, string>} */
  const sentences = { ...common.refusals, ...preferred };
  return sentences[code] ?? common.refusals.UNEXPECTED;
}

/**
 * @param {unknown} error
 * @returns {Message}
 */
export function messageFor(error) {
  if (!(error instanceof Problem)) {
    reportError(error);
    return { text: common.refusals.UNEXPECTED };
  }
  if (!error.inconclusive) return explain(error);
  const message = error.ofRead ? { text: common.unreachable } : explain(error);
  return { ...message, follow: () => (outOfTouch() ? message : undefined) };
}

/** @param {Message} message good news, which goes away by itself */
export function announce(message) {
  notice = { tone: 'good', shown: new Notice({ ...message, follow: () => undefined }) };
  redraw();
}

/** @param {Message} message bad news, which stays while it is true, or until the reader moves on */
export function warn(message) {
  notice = { tone: 'bad', shown: new Notice(message) };
  redraw();
}

/** @param {unknown} error */
export const warnOf = (error) => warn(messageFor(error));

export function dismissNotice() {
  notice = undefined;
  redraw();
}

/** @param {Message} message */
export const messageBody = ({ text, detail, link }) =>
  html`<div class="message">
    <p>${text} ${link ? html`<a href=${link.href}>${link.label}</a>` : nothing}</p>
    ${detail ? html`<p class="detail" lang="en">${detail}</p>` : nothing}
  </div>`;

/** @param {unknown} status */
export function noticeArea(status = nothing) {
  const message = notice?.shown.message;
  const toast = message
    ? html`<div class="toast ${notice?.tone}">
        ${icon(notice?.tone === 'good' ? 'check' : 'alert')} ${messageBody(message)}
        <button class="icon-button" aria-label=${common.dismiss} @click=${dismissNotice}>${icon('close')}</button>
      </div>`
    : nothing;
  // Screen readers announce changes only in regions that were there beforehand.
  return html`<div class="toasts">
    <div>
      <div role="status">${status}</div>
      <div role="alert">${notice?.tone === 'bad' ? toast : nothing}</div>
      <div role="status">${notice?.tone === 'good' ? toast : nothing}</div>
      <div role="status">${connection()}</div>
    </div>
  </div>`;
}

function connection() {
  const cause = holdUp();
  if (!cause)
    return outOfTouch() ? html`<div class="toast"><span class="spinner"></span>${common.reconnecting}</div>` : nothing;
  return html`<div class="toast">
    <span class="spinner"></span>
    <p>${['BUSY', 'RATE_LIMITED'].includes(cause.code) ? common.stillBusy : common.stillTrying}</p>
    <button class="button" @click=${stopTrying}>${common.stopTrying}</button>
  </div>`;
}

/** Runs what a button does: one thing at a time, with any failure put into words. Its buttons show when it is busy. */
export class Activity {
  busy = false;

  /** @param {() => Promise<unknown>} work */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    dismissNotice();
    try {
      await work();
    } catch (error) {
      warnOf(error);
    } finally {
      this.busy = false;
      redraw();
    }
  }
}
