// Signing in happens elsewhere, and ends with the browser at /#token=… or /#sign-in-failed=CODE.
import { openPage } from '../lib/app.js';
import { here } from '../lib/history.js';
import { html, nothing } from '../lib/html.js';
import { Problem } from '../lib/http.js';
import { refusal, warn } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { emptyState } from '../lib/widgets.js';
import { buyerOf, currentBuyer, hasSignedOut, remember } from './session.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */

const LEFT_FROM = 'stockade.left-from';
const WANTED = 'stockade.wanted';

/** @type {{fragment: URLSearchParams, begunHere: boolean} | undefined} */
let handedOver;

/** Notes that this tab is leaving to sign in, and the page to come back to. */
const beginSignIn = () => sessionStorage.setItem(LEFT_FROM, here().slice(1));

/**
 * After a sign-out it tells the sign-in page to ask who is there, and not to take it for the last person.
 * @param {string} label
 */
export function signInLink(label, look = '') {
  const url = new URL(shop.signInUrl ?? '', location.href);
  if (hasSignedOut()) url.searchParams.set('prompt', 'login');
  return html`<a class=${look} href=${url.href} @click=${beginSignIn}>${label}</a>`;
}

/**
 * Stands in for a page that shows the buyer's own things. Signing in leads back to that page.
 * @returns {import('../lib/app.js').View}
 */
export function signInFirst() {
  sessionStorage.setItem(WANTED, here().slice(1));
  const { title, here: atSignIn, atShop, guest } = t.signInFirst;
  const elsewhere = shop.sandbox && !hasSignedOut() ? guest : atShop;
  const ways = () =>
    html`${shop.signInUrl ? signInLink(t.signIn, 'button primary') : nothing}<a class="button" href="#/"
        >${t.browse}</a
      >`;
  return { title, view: () => emptyState(html`<h1>${title}</h1>`, shop.signInUrl ? atSignIn : elsewhere, ways()) };
}

/** Coming back with no token gives the sign-in up, so that a link opened later cannot pass for its end. */
export const abandonSignIn = () => sessionStorage.removeItem(LEFT_FROM);

/** Runs before anything else, so that a token is not left in the address bar or the tab's history. */
export function takeHandOver() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const leftFrom = sessionStorage.getItem(LEFT_FROM);
  const wanted = sessionStorage.getItem(WANTED);
  sessionStorage.removeItem(WANTED);
  abandonSignIn();
  const isHandOver = fragment.has('token') || fragment.has('sign-in-failed');
  handedOver = isHandOver ? { fragment, begunHere: leftFrom !== null } : undefined;
  if (isHandOver) history.replaceState(null, '', `#${fragment.get('next') || leftFrom || wanted || '/'}`);
}

/** @returns {Promise<Page | undefined>} a question to show first, if anyone could have sent the link */
export async function acceptHandOver() {
  if (!handedOver) return;
  const { fragment, begunHere } = handedOver;
  const failure = fragment.get('sign-in-failed');
  try {
    if (failure === null) {
      const buyer = await buyerOf(fragment.get('token') ?? '');
      const present = currentBuyer();
      const expected = begunHere && (!present || present.guest);
      if (!expected && present?.buyerId !== buyer.buyerId) return question(buyer);
      remember(buyer);
    } else warn({ text: failure === 'FORBIDDEN' ? t.blocked : t.signInFailed });
  } catch (error) {
    // Without an answer the token is kept, for the Try again button.
    if (!(error instanceof Problem) || error.inconclusive) throw error;
    warn({ text: refusal(error.code, { UNAUTHENTICATED: t.badSignInLink, FORBIDDEN: t.blocked }) });
  }
  handedOver = undefined;
}

/**
 * @param {import('./session.js').Buyer} buyer
 * @returns {Page}
 */
const question = (buyer) => async () => {
  /** @param {boolean} accepted */
  const answer = (accepted) => () => {
    handedOver = undefined;
    if (accepted) remember(buyer);
    openPage();
  };
  const { title, account, notMine, mine } = t.whoseLink;
  const buttons = html`<button class="button primary" @click=${answer(false)}>${notMine}</button>
    <button class="button" @click=${answer(true)}>${mine}</button>`;
  return { title, view: () => emptyState(html`<h1>${title}</h1>`, account(buyer.buyerId), buttons) };
};
