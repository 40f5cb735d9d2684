import { emailAddress } from '../lib/address.js';
import { openPage } from '../lib/app.js';
import { Form, Mistake } from '../lib/form.js';
import { html, keyed, nothing } from '../lib/html.js';
import { withQuery } from '../lib/http.js';
import { newKey } from '../lib/retry.js';
import { redraw } from '../lib/screen.js';
import { shop } from '../lib/shop.js';
import { CODES_TRIED, digitsOf, firstAccepted, prove, requestCode } from '../lib/sign-in.js';
import { common } from '../lib/text/index.js';
import { beginSignIn } from './hand-over.js';
import { signIn, SIGNED_OUT } from './operator.js';
import { t } from './text/index.js';

const CODE_LENGTH = 10;

/** @type {import('../lib/app.js').Page} */
export async function signInPage() {
  const key = newKey();
  let email = '';
  /** @type {string[]} */
  let requestIds = [];

  /** @param {string} address */
  async function ask(address) {
    requestIds = [await requestCode('staff-codes', address), ...requestIds].slice(0, CODES_TRIED);
    email = address;
    redraw();
    queueMicrotask(() => document.getElementById('field-code')?.focus());
  }

  const asking = new Form((fields) => ask(fields.required('email', emailAddress)));
  const askingAgain = new Form(() => ask(email));
  const proving = new Form(async (fields) => {
    const code = fields.required('code', digitsOf(CODE_LENGTH));
    const { token } = await firstAccepted(requestIds, (requestId) => prove('staff-tokens', requestId, code, key));
    await signIn(token).then(openPage);
  });
  const pasting = new Form((fields) => signIn(fields.required('token', token)).then(openPage));
  const changeAddress = () => {
    requestIds = [];
    redraw();
  };

  const byMail = () =>
    html`<form class="stack" novalidate @submit=${asking.submit}>
      ${asking.field('email', common.address.email, { type: 'email', keyboard: 'email', autofill: 'email', value: email })}
      ${asking.buttons(common.signIn.send)}
    </form>`;
  const first = () =>
    html`<h1>${t.signInTitle}</h1>
      ${shop.staffSignInUrl ? providerLink(shop.staffSignInUrl) : nothing} ${shop.staffEmailSignIn ? byMail() : nothing}
      <form class="stack by-token" novalidate @submit=${pasting.submit}>
        <p class="muted">${t.signInIntro}</p>
        ${pasting.field('token', t.operatorToken, { type: 'password', hint: t.tokenHint })} ${pasting.buttons(t.signIn)}
      </form>`;
  const second = () =>
    html`<form class="stack" novalidate @submit=${proving.submit}>
        <h1>${common.signIn.checkMail}</h1>
        <p class="muted" role="status">${t.staff.sent(email)}</p>
        ${proving.field('code', t.staff.code, { keyboard: 'numeric', autofill: 'one-time-code' })}
        ${proving.buttons(t.signIn)}
      </form>
      <form class="stack" @submit=${askingAgain.submit}>
        ${askingAgain.refusal()}
        <div class="actions">
          <button class="button" aria-disabled=${askingAgain.busy}>${common.signIn.sendAgain}</button>
          <button type="button" class="button" @click=${changeAddress}>${common.signIn.otherAddress}</button>
        </div>
      </form>`;
  const view = () =>
    html`<div class="card stack sign-in">${keyed(!requestIds.length, requestIds.length ? second() : first())}</div>`;
  return { title: t.signIn, view };
}

/** @param {string} url */
const providerLink = (url) =>
  html`<a
    class="button"
    href=${withQuery(url, { prompt: localStorage.getItem(SIGNED_OUT) && 'login' })}
    @click=${beginSignIn}
    >${t.staff.byProvider}</a
  >`;

/** @param {string} typed anything else cannot travel in a header */
function token(typed) {
  if (!/^[!-~]+$/.test(typed)) throw new Mistake(t.refusals.UNAUTHENTICATED);
  return typed;
}
