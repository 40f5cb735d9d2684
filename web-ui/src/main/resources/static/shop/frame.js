import { html, nothing } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { languageButton } from '../lib/widgets.js';
import { brandLink, shopLinks } from './brand.js';
import { unitsInCart } from './cart.js';
import { signInLink } from './hand-over.js';
import { unpaidReminder } from './reminders.js';
import { currentBuyer, offersSignIn, signOut } from './session.js';
import { t } from './text/index.js';

/** @param {unknown} content */
export function frame(content) {
  const units = unitsInCart();
  return html`<header class="top">
      ${strip()}
      <div class="bar">
        ${brandLink()}
        <nav>
          <a href="#/orders">${icon('receipt')}<span class="label">${t.myOrders}</span></a>
          <a href="#/cart">
            ${icon('bag')}<span class="label">${t.cart}</span>${units ? html`<b class="count">${units}</b>` : nothing}
          </a>
          ${languageButton()}
        </nav>
      </div>
      ${unpaidReminder()}
    </header>
    ${content}
    <footer>
      <ul>
        <li>
          ${icon('bolt')}
          <p><b>${t.promises.live}</b>${t.promises.liveHint}</p>
        </li>
        <li>
          ${icon('clock')}
          <p><b>${t.promises.held}</b>${t.promises.heldHint}</p>
        </li>
        <li>
          ${icon('shield')}
          <p><b>${t.promises.once}</b>${t.promises.onceHint}</p>
        </li>
      </ul>
      ${shopLinks()}
    </footer>`;
}

function strip() {
  const buyer = currentBuyer();
  if (buyer && !buyer.guest) {
    const leave = () => {
      signOut();
      location.assign('/');
    };
    return html`<p class="strip">
      ${t.signedInAs(buyer.email ?? buyer.buyerId)} <button class="quiet" @click=${leave}>${common.signOut}</button>
    </p>`;
  }
  if (offersSignIn()) {
    return html`<p class="strip">${t.signInInvitation} ${signInLink(t.signIn)}</p>`;
  }
  if (shop.sandbox)
    return html`<p class="strip">
      ${t.sandbox} <a href="/admin">${t.openConsole}</a> ${shop.emailSignIn ? signInLink(t.emailSignIn.tryIt) : nothing}
    </p>`;
  return shop.currency && !buyer ? html`<p class="strip">${t.signInAtShop}</p>` : nothing;
}
