import { asLastSeen, noteBackLink } from './history.js';
import { html, keyed, nothing, render } from './html.js';
import { icon } from './icons.js';
import { hasOtherLanguage, otherLanguage, switchLanguage } from './language.js';
import { Activity } from './notices.js';
import { common } from './text/index.js';

/** @import {PagedList} from './live.js' */
/** @import {OrderStatus, SaleState} from './types.js' */

const NO_PICTURE = '/lib/no-picture.svg';
const UPLOADED = /^(\/pictures\/[\da-f]{32})(\.\w+)$/;

/** @type {Record<OrderStatus | SaleState, string>} */
const TONES = {
  UPCOMING: 'info',
  OPEN: 'good',
  PAUSED: 'wait',
  CLOSED: '',
  PENDING_PAYMENT: 'wait',
  PAID: 'good',
  CANCELLED: '',
  EXPIRED: '',
  REFUNDED: 'info',
};

/** @param {OrderStatus | SaleState} state */
export const badge = (state) => html`<span class="badge ${TONES[state]}">${common.states[state]}</span>`;

/** @param {string} url */
export const smallest = (url) => url.replace(UPLOADED, '$1-400$2');

/**
 * A picture that stands beside the name of what it shows.
 * @param {string} [url]
 * @param {string} [sizes] how wide it is drawn, by which the browser chooses among the sizes of an uploaded one
 */
export function picture(url = NO_PICTURE, sizes = '6rem') {
  const srcset = UPLOADED.test(url) ? url.replace(UPLOADED, '$1-400$2 400w, $1-800$2 800w, $1$2 1600w') : nothing;
  /** @param {{target: HTMLImageElement}} event */
  const replace = ({ target }) =>
    target.src.endsWith(NO_PICTURE) || Object.assign(target, { srcset: '', src: NO_PICTURE });
  return keyed(
    url,
    html`<img
      class="picture"
      alt=""
      loading="lazy"
      referrerpolicy="no-referrer"
      sizes=${sizes}
      srcset=${srcset}
      src=${url}
      @error=${replace}
    />`,
  );
}

/**
 * @param {unknown} heading
 * @param {string} sentence
 * @param {unknown} [actions]
 */
export const emptyState = (heading, sentence, actions) =>
  html`<div class="empty">
    <img src="/lib/empty.svg" alt="" width="120" height="96" />${heading}
    <p>${sentence}</p>
    ${actions ? html`<div class="actions">${actions}</div>` : nothing}
  </div>`;

/**
 * @param {string} href
 * @param {string} label
 */
export const backLink = (href, label) =>
  html`<a class="back" href=${asLastSeen(href)} @click=${noteBackLink}>${icon('back')}<span>${label}</span></a>`;

/** @param {[string, unknown][]} facts those without a value are left out */
export const factList = (facts) =>
  html`<dl class="facts">
    ${facts.map(([term, value]) =>
      value
        ? html`<div>
            <dt>${term}</dt>
            <dd>${value}</dd>
          </div>`
        : nothing,
    )}
  </dl>`;

export const loading = () =>
  html`<div class="loading" role="status"><span class="spinner"></span>${common.loading}</div>`;

const paging = new Activity();

/** @param {PagedList<any>} list */
export const moreButton = (list) =>
  list.next
    ? html`<div class="more">
        <button class="button" aria-disabled=${paging.busy} @click=${() => paging.run(() => list.more())}>
          ${common.showMore}
        </button>
      </div>`
    : nothing;

export const languageButton = () =>
  hasOtherLanguage
    ? html`<button class="quiet" lang=${otherLanguage.tag} @click=${switchLanguage}>${otherLanguage.name}</button>`
    : nothing;

/**
 * @param {'bad' | 'good' | ''} tone
 * @param {unknown} sentence
 * @param {unknown} [action]
 */
export const callout = (tone, sentence, action = nothing) =>
  html`<div class="callout ${tone}">
    ${icon(tone === 'good' ? 'check' : 'alert')}
    <div class="message">${sentence}</div>
    ${action}
  </div>`;

/**
 * Asks before something that cannot be undone.
 * @param {{title: string, body: unknown, yes: string, no: string, grave?: boolean}} question
 * @returns {Promise<FormData | undefined>} the body's fields, if the answer is yes
 */
export function ask({ title, body, yes, no, grave = true }) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.setAttribute('aria-labelledby', 'question');
  const decline = () => dialog.close();
  render(
    html`<form method="dialog">
      <h2 id="question">${title}</h2>
      ${body}
      <div class="actions">
        <button type="button" class="button" ?autofocus=${grave} @click=${decline}>${no}</button>
        <button class="button ${grave ? 'danger' : 'primary'}" value="yes">${yes}</button>
      </div>
    </form>`,
    dialog,
  );
  dialog.showModal();

  addEventListener('move', decline);
  return new Promise((answer) =>
    dialog.addEventListener('close', () => {
      removeEventListener('move', decline);
      dialog.remove();
      answer(dialog.returnValue === 'yes' ? new FormData(dialog.querySelector('form') ?? undefined) : undefined);
    }),
  );
}
