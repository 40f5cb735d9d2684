import { html } from '../lib/html.js';
import { Form, Mistake } from '../lib/form.js';
import { signIn } from './operator.js';
import { t } from './text/index.js';

/** @type {import('../lib/app.js').Page} */
export async function signInPage() {
  const form = new Form((fields) => signIn(fields.required('token', token)));
  const view = () =>
    html`<form class="card stack sign-in" novalidate @submit=${form.submit}>
      <h1>${t.signInTitle}</h1>
      <p class="muted">${t.signInIntro}</p>
      ${form.field('token', t.operatorToken, { type: 'password', hint: t.tokenHint })} ${form.buttons(t.signIn)}
    </form>`;
  return { title: t.signIn, view };
}

/** @param {string} typed anything else cannot travel in a header */
function token(typed) {
  if (!/^[!-~]+$/.test(typed)) throw new Mistake(t.refusals.UNAUTHENTICATED);
  return typed;
}
