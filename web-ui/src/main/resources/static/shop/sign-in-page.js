// Signing in by e-mail: with the code, on this page, or with the mail's link, on any device.
import { emailAddress } from '../lib/address.js';
import { now } from '../lib/clock.js';
import { Form, Mistake } from '../lib/form.js';
import { html, keyed } from '../lib/html.js';
import { isRefusal, Problem, send } from '../lib/http.js';
import { halfWidth } from '../lib/money.js';
import { newKey, untilAnswered } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { currentBuyer, remember } from './session.js';
import { t } from './text/index.js';

/** @import {Buyer} from './session.js' */
/** @typedef {{email: string, requestIds: string[], next: string, askedAt: number}} Asked */

// In localStorage: a phone may drop the page while its owner reads the mail, and the link opens in another tab.
const SLOT = 'stockade.sign-in';
const CODE_LIFE_MS = 10 * 60_000;

/** Earlier codes go on working, and the mail that arrives first may be any of them. */
const CODES_TRIED = 3;

const words = t.emailSignIn;

/** @returns {Asked | undefined} */
export const askedHere = () => JSON.parse(localStorage.getItem(SLOT) ?? 'null') ?? undefined;

export const forgetAsking = () => localStorage.removeItem(SLOT);

/**
 * @param {string} requestId
 * @param {string} code or the secret in a link
 * @param {string} key the same for each send, so that a lost answer does not use the code up
 * @returns {Promise<Buyer>}
 */
export async function redeem(requestId, code, key) {
  const call = { json: { requestId, code }, headers: { 'Idempotency-Key': key } };
  return { ...(await untilAnswered(() => send('POST', '/api/sign-in/tokens', call))), guest: false };
}

/** @param {string} email */
const requestCode = (email) =>
  untilAnswered(() =>
    send('POST', '/api/sign-in/codes', { json: { email } }).catch((error) => {
      // Asking again would not help for minutes.
      throw isRefusal(error, 'RATE_LIMITED') ? new Mistake(words.tooMany) : error;
    }),
  );

/** @type {import('../lib/app.js').Page} */
export async function signInPage({ query }) {
  if (!shop.emailSignIn) throw new Problem({ code: 'NOT_FOUND', status: 404 });
  const next = query.get('next')?.match(/^\/(?!sign-in).*/)?.[0] ?? '/';
  const goOn = () => location.replace(`#${next}`);
  // The link may have been opened in another tab.
  if (currentBuyer()?.guest === false) goOn();
  const key = newKey();
  let email = askedHere()?.email;
  let resent = false;
  const waiting = () => [askedHere()].find((asked) => asked && now() - asked.askedAt < CODE_LIFE_MS);
  let entering = waiting() !== undefined;

  /** @param {string} address */
  async function ask(address) {
    const { requestId } = await requestCode(address);
    const earlier = askedHere()?.email === address ? (askedHere()?.requestIds ?? []) : [];
    const requestIds = [requestId, ...earlier].slice(0, CODES_TRIED);
    localStorage.setItem(SLOT, JSON.stringify({ email: address, requestIds, next, askedAt: now() }));
    [email, entering] = [address, true];
    redraw();
    queueMicrotask(() => document.getElementById('field-code')?.focus());
  }

  /** @param {string} code */
  async function enter(code) {
    for (const requestId of askedHere()?.requestIds ?? []) {
      try {
        remember(await redeem(requestId, code, key));
        forgetAsking();
        return goOn();
      } catch (error) {
        if (!isRefusal(error, 'UNAUTHENTICATED')) throw error;
      }
    }
    throw new Mistake(words.wrongCode);
  }

  const asking = new Form((fields) => ask(fields.required('email', emailAddress)));
  const proving = new Form((fields) => enter(fields.required('code', sixDigits)));
  const askingAgain = new Form(() => ask(email ?? '').then(() => (resent = true)));
  const changeAddress = () => {
    entering = resent = false;
    redraw();
  };

  const first = () =>
    html`<form class="stack" novalidate @submit=${asking.submit}>
      <h1>${t.signIn}</h1>
      <p class="muted">${words.intro}</p>
      ${asking.field('email', common.address.email, { type: 'email', keyboard: 'email', autofill: 'email', value: email })}
      ${asking.buttons(words.send)}
    </form>`;
  const second = () =>
    html`<form class="stack" novalidate @submit=${proving.submit}>
        <h1>${words.checkMail}</h1>
        <p class="muted" role="status">${(resent ? words.sentAgain : words.sent)(email ?? '')}</p>
        ${proving.field('code', words.code, { keyboard: 'numeric', autofill: 'one-time-code', hint: shop.sandbox ? words.inConsole : words.orLink })}
        ${proving.buttons(t.signIn)}
      </form>
      <form class="stack" @submit=${askingAgain.submit}>
        ${askingAgain.refusal()}
        <div class="actions">
          <button class="button" aria-disabled=${askingAgain.busy}>${words.sendAgain}</button>
          <button type="button" class="button" @click=${changeAddress}>${words.otherAddress}</button>
        </div>
      </form>`;
  return {
    title: t.signIn,
    view: () => html`<div class="card stack narrow">${keyed(entering, entering ? second() : first())}</div>`,
  };
}

/** @param {string} typed */
function sixDigits(typed) {
  const digits = halfWidth(typed).replace(/[\s-]/g, '');
  if (!/^\d{6}$/.test(digits)) throw new Mistake(words.notSixDigits);
  return digits;
}
