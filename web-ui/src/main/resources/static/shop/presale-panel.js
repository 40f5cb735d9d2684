import { formatTime, secondsUntil } from '../lib/clock.js';
import { Form, Mistake } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { callout } from '../lib/widgets.js';
import { signInLink } from './hand-over.js';
import { codeFromLink, hasPresale, isMember, redeem } from './membership.js';
import { canBuy, offersSignIn } from './session.js';
import { t } from './text/index.js';

/** @import {Sale} from '../lib/types.js' */

const LONGEST_CODE = 64;

/** Tells of a sale's presale until the public opening, and takes a code. One for each page. */
export function presalePanel() {
  /** @type {Sale} */
  let shown;
  const form = new Form((fields) => redeem(shown, fields.required('presale-code', code)));

  return (/** @type {Sale} */ sale) => {
    shown = sale;
    const { presaleOpensAt = '', opensAt = '' } = sale;
    if (!hasPresale(sale)) return nothing;
    const when = secondsUntil(presaleOpensAt) ? formatTime(presaleOpensAt) : undefined;
    if (isMember(sale)) return callout('good', t.presale.member(when, formatTime(opensAt)));
    const signIn = codeFromLink(sale) ? t.presale.signInForLink : t.presale.signIn;
    const entry = canBuy()
      ? html`${form.field('presale-code', t.presale.code)} ${form.buttons(t.presale.use)}`
      : html`<p>${offersSignIn() ? signInLink(signIn, 'button primary') : signIn}</p>`;
    return html`<form class="card presale" novalidate @submit=${form.submit}>
      <div>
        <h2>${t.presale.title}</h2>
        <p class="muted">${t.presale.intro(when, formatTime(opensAt))}</p>
      </div>
      ${entry}
    </form>`;
  };
}

/** @param {string} typed */
function code(typed) {
  if ([...typed].length > LONGEST_CODE) throw new Mistake(t.presale.tooLong);
  return typed;
}
