import { html, nothing } from './html.js';
import { Problem } from './http.js';
import { icon } from './icons.js';
import { outOfTouch } from './live.js';
import { redraw } from './screen.js';
import { common } from './text/index.js';

/** @typedef {{text: string, detail?: string, link?: {href: string, label: string}}} Message */

const GOOD_NEWS_MS = 6000;

/** @type {(Message & {tone: 'good' | 'bad'}) | undefined} */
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
  if (error instanceof Problem) return explain(error);
  reportError(error);
  return { text: common.refusals.UNEXPECTED };
}

/** @param {unknown} error */
export const sentenceFor = (error) => messageFor(error).text;

/** @param {Message} message good news, which goes away by itself */
export function announce(message) {
  const shown = (notice = { ...message, tone: 'good' });
  setTimeout(() => notice === shown && dismissNotice(), GOOD_NEWS_MS);
  redraw();
}

/** @param {Message} message bad news, which stays until the reader moves on */
export function warn(message) {
  notice = { ...message, tone: 'bad' };
  redraw();
}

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

export function noticeArea() {
  const toast =
    notice &&
    html`<div class="toast ${notice.tone}">
      ${icon(notice.tone === 'good' ? 'check' : 'alert')} ${messageBody(notice)}
      <button class="icon-button" aria-label=${common.dismiss} @click=${dismissNotice}>${icon('close')}</button>
    </div>`;
  const reconnecting = html`<div class="toast"><span class="spinner"></span>${common.reconnecting}</div>`;
  // Screen readers announce changes only in regions that were there beforehand.
  return html`<div class="toasts">
    <div role="alert">${notice?.tone === 'bad' ? toast : nothing}</div>
    <div role="status">${notice?.tone === 'good' ? toast : nothing}</div>
    <div role="status">${outOfTouch() ? reconnecting : nothing}</div>
  </div>`;
}

/** Runs what a button does: one thing at a time, with any failure put into words. */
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
      warn(messageFor(error));
    } finally {
      this.busy = false;
      redraw();
    }
  }
}
