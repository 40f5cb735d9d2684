// Signing in elsewhere ends with the browser at /#token=… or /#sign-in-failed=CODE, and a mail's link is /#sign-in=….
import { openPage } from '../lib/app.js';
import { here } from '../lib/history.js';
import { html, nothing } from '../lib/html.js';
import { Problem, withQuery } from '../lib/http.js';
import { refusal, warn } from '../lib/notices.js';
import { newKey } from '../lib/retry.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { emptyState } from '../lib/widgets.js';
import { buyerOf, currentBuyer, hasSignedOut, offersSignIn, remember } from './session.js';
import { askedHere, forgetAsking, redeem } from './sign-in-page.js';
import { t } from './text/index.js';

/** @import {Page} from '../lib/app.js' */

const LEFT_FROM = 'stockade.left-from';
const WANTED = 'stockade.wanted';

/** @type {{fragment: URLSearchParams, begunHere: boolean, key: string} | undefined} */
let handedOver;

/** Notes that this tab is leaving to sign in, and the page to come back to. */
const beginSignIn = () => sessionStorage.setItem(LEFT_FROM, here().slice(1));

/**
 * After a sign-out it tells the sign-in page to ask who is there, and not to take it for the last person.
 * @param {string} label
 */
export function signInLink(label, look = '') {
  if (!shop.signInUrl) {
    const href = here().startsWith('#/sign-in') ? here() : withQuery('#/sign-in', { next: here().slice(1) });
    return html`<a class=${look} href=${href}>${label}</a>`;
  }
  const url = new URL(shop.signInUrl, location.href);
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
  const fromHere = offersSignIn() || (shop.emailSignIn && hasSignedOut());
  const ways = () =>
    html`${fromHere ? signInLink(t.signIn, 'button primary') : nothing}<a class="button" href="#/">${t.browse}</a>`;
  return { title, view: () => emptyState(html`<h1>${title}</h1>`, fromHere ? atSignIn : elsewhere, ways()) };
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
  const link = fragment.get('sign-in');
  const asked = [askedHere()].find((each) => each?.requestIds.some((id) => link?.startsWith(id)));
  const isHandOver = link !== null || fragment.has('token') || fragment.has('sign-in-failed');
  const begunHere = link === null ? leftFrom !== null : asked !== undefined;
  handedOver = isHandOver ? { fragment, begunHere, key: newKey() } : undefined;
  if (isHandOver)
    history.replaceState(null, '', `#${fragment.get('next') || asked?.next || leftFrom || wanted || '/'}`);
}

/** @returns {Promise<Page | undefined>} a question to show first, if anyone could have sent the link */
export async function acceptHandOver() {
  if (!handedOver) return;
  const { fragment, begunHere, key } = handedOver;
  const [requestId, secret] = fragment.get('sign-in')?.split('.') ?? [];
  const failure = fragment.get('sign-in-failed');
  try {
    if (failure === null) {
      const buyer = await (secret ? redeem(requestId, secret, key) : buyerOf(fragment.get('token') ?? ''));
      if (secret) forgetAsking();
      const present = currentBuyer();
      const expected = begunHere && (!present || present.guest);
      if (!expected && present?.buyerId !== buyer.buyerId) return question(buyer);
      remember(buyer);
    } else warn({ text: failure === 'FORBIDDEN' ? t.blocked : t.signInFailed });
  } catch (error) {
    // Without an answer the token is kept, for the Try again button.
    if (!(error instanceof Problem) || error.inconclusive) throw error;
    warn({
      text: refusal(error.code, {
        UNAUTHENTICATED: fragment.has('sign-in') ? common.signIn.badLink : t.badSignInLink,
        FORBIDDEN: t.blocked,
      }),
    });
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
  return { title, view: () => emptyState(html`<h1>${title}</h1>`, account(buyer.email ?? buyer.buyerId), buttons) };
};
