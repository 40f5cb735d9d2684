// Signing in by e-mail: with the code, on this page, or with the mail's link, on any device.
import { emailAddress } from '../lib/address.js';
import { now } from '../lib/clock.js';
import { Form } from '../lib/form.js';
import { html, keyed } from '../lib/html.js';
import { Problem } from '../lib/http.js';
import { newKey } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { CODES_TRIED, digitsOf, firstAccepted, prove, requestCode } from '../lib/sign-in.js';
import { common } from '../lib/text/index.js';
import { currentBuyer, remember } from './session.js';
import { t } from './text/index.js';

/** @import {Buyer} from './session.js' */
/** @typedef {{email: string, requestIds: string[], next: string, askedAt: number}} Asked */

// In localStorage: a phone may drop the page while its owner reads the mail, and the link opens in another tab.
const SLOT = 'stockade.sign-in';
const CODE_LIFE_MS = 10 * 60_000;

const words = { ...common.signIn, ...t.emailSignIn };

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
  return { ...(await prove('tokens', requestId, code, key)), guest: false };
}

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
    const requestId = await requestCode('codes', address);
    const earlier = askedHere()?.email === address ? (askedHere()?.requestIds ?? []) : [];
    const requestIds = [requestId, ...earlier].slice(0, CODES_TRIED);
    localStorage.setItem(SLOT, JSON.stringify({ email: address, requestIds, next, askedAt: now() }));
    [email, entering] = [address, true];
    redraw();
    queueMicrotask(() => document.getElementById('field-code')?.focus());
  }

  /** @param {string} code */
  async function enter(code) {
    remember(await firstAccepted(askedHere()?.requestIds ?? [], (requestId) => redeem(requestId, code, key)));
    forgetAsking();
    goOn();
  }

  const asking = new Form((fields) => ask(fields.required('email', emailAddress)));
  const proving = new Form((fields) => enter(fields.required('code', digitsOf(6))));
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
