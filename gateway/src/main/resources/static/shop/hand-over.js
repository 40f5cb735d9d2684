// Signing in happens elsewhere, and ends with the browser at /#token=… or /#sign-in-failed=CODE.
import { Problem } from '../lib/http.js';
import { refusal, warn } from '../lib/notices.js';
import { signInWith } from './session.js';
import { t } from './text/index.js';

const LEFT_FROM = 'stockade.left-from';

/** @type {URLSearchParams | undefined} */
let handedOver;

/** Notes the page, to come back to after signing in. */
export const rememberPage = () => sessionStorage.setItem(LEFT_FROM, location.hash.slice(1));

/** Runs before anything else, so that a token is not left in the address bar or the tab's history. */
export function takeHandOver() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has('token') && !fragment.has('sign-in-failed')) return;
  handedOver = fragment;
  history.replaceState(null, '', `#${fragment.get('next') || sessionStorage.getItem(LEFT_FROM) || '/'}`);
  sessionStorage.removeItem(LEFT_FROM);
}

export async function acceptHandOver() {
  if (!handedOver) return;
  const failure = handedOver.get('sign-in-failed');
  try {
    if (failure === null) await signInWith(handedOver.get('token') ?? '');
    else warn({ text: failure === 'FORBIDDEN' ? t.blocked : t.signInFailed });
  } catch (error) {
    // Without an answer the token is kept, for the Try again button.
    if (!(error instanceof Problem) || error.inconclusive) throw error;
    warn({ text: refusal(error.code, { UNAUTHENTICATED: t.badSignInLink, FORBIDDEN: t.blocked }) });
  }
  handedOver = undefined;
}
