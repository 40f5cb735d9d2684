// A provider's sign-in ends at /admin#token=… or /admin#sign-in-failed=CODE, and a mail's link is /admin#sign-in=….
import { Problem } from '../lib/http.js';
import { warn } from '../lib/notices.js';
import { newKey } from '../lib/retry.js';
import { prove } from '../lib/sign-in.js';
import { common } from '../lib/text/index.js';
import { signIn, SIGNED_OUT } from './operator.js';
import { t } from './text/index.js';

const LEFT_FROM = 'stockade.console-left-from';

/** @type {{fragment: URLSearchParams, begunHere: boolean, key: string} | undefined} */
let handedOver;

/** Notes that this tab is leaving for the provider, and the page to come back to. */
export const beginSignIn = () => sessionStorage.setItem(LEFT_FROM, location.hash || '#/');

/** Runs before anything else, so that no secret is left in the address bar or the tab's history. */
export function takeHandOver() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const leftFrom = sessionStorage.getItem(LEFT_FROM);
  sessionStorage.removeItem(LEFT_FROM);
  if (!['sign-in', 'token', 'sign-in-failed'].some((name) => fragment.has(name))) return;
  handedOver = { fragment, begunHere: leftFrom !== null, key: newKey() };
  history.replaceState(null, '', leftFrom ?? '#/');
}

export async function acceptHandOver() {
  if (!handedOver) return;
  const { fragment, begunHere, key } = handedOver;
  const [requestId, secret] = fragment.get('sign-in')?.split('.') ?? [];
  const token = begunHere && fragment.get('token');
  try {
    if (secret) await signIn((await prove('staff-tokens', requestId, secret, key)).token);
    else if (token) await signIn(token);
    else warn({ text: fragment.get('sign-in-failed') === 'FORBIDDEN' ? t.staff.notOnStaff : t.staff.signInFailed });
    // After a failure the provider is told to ask who is there.
    if (secret || token) localStorage.removeItem(SIGNED_OUT);
    else localStorage.setItem(SIGNED_OUT, 'true');
  } catch (error) {
    // Without an answer it is kept, for the Try again button.
    if (!(error instanceof Problem) || error.inconclusive) throw error;
    warn({ text: secret ? common.signIn.badLink : t.staff.signInFailed });
  }
  handedOver = undefined;
}
