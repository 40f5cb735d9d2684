import { openPage, start } from '../lib/app.js';
import { Problem } from '../lib/http.js';
import { explainProblemsWith, messageFor, refusal, warn } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { cartPage } from './cart-page.js';
import { cart } from './cart.js';
import { checkoutEvents, resumeCheckout } from './checkout.js';
import { frame } from './frame.js';
import { orderPage, ordersPage } from './order-pages.js';
import { productPage } from './product-page.js';
import { salePage } from './sale-page.js';
import { forgetExpiredBuyer, onBuyerChange, signInWith } from './session.js';
import { t } from './text/index.js';

/** @import {Message} from '../lib/notices.js' */

/** @type {Record<string, Message['link']>} */
const NEXT_STEPS = {
  LIMIT_EXCEEDED: { href: '#/orders', label: t.myOrders },
  KEY_REUSED: { href: '#/orders', label: t.myOrders },
  CART_CHANGED: { href: '#/orders', label: t.myOrders },
  SALE_CLOSED: { href: '#/', label: t.browse },
};

explainProblemsWith(({ code, sku }) => {
  const sentence = refusal(code, { UNAUTHENTICATED: shop.sandbox ? t.guestExpired : t.signInExpired });
  // In a cart of several things, say which one it was.
  const line = location.hash === '#/cart' && cart.value.lines.find((candidate) => candidate.sku === sku);
  return { text: line ? t.about(line.name, sentence) : sentence, link: NEXT_STEPS[code] };
});

/** @type {string | undefined} */
let handedOver;

/** Takes a token out of /#token=…&next=/sales/x at once, so that it is not left in the address bar or the history. */
function takeToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has('token')) return;
  handedOver = fragment.get('token') ?? '';
  history.replaceState(null, '', `#${fragment.get('next') ?? '/'}`);
}

async function acceptToken() {
  if (handedOver === undefined) return;
  try {
    await signInWith(handedOver);
  } catch (error) {
    // Without an answer the token is kept, for the Try again button.
    if (!(error instanceof Problem) || error.inconclusive) throw error;
    warn({ text: t.badSignInLink });
  }
  handedOver = undefined;
}

/** The count on the bag is not worth an error message, unless it reveals that the sign-in has ended. */
const refreshCart = () =>
  cart.refresh().catch((error) => error instanceof Problem && error.status === 401 && warn(messageFor(error)));

takeToken();
addEventListener('hashchange', takeToken);
checkoutEvents.addEventListener('settled', refreshCart);
onBuyerChange(openPage);

start({
  name: 'Stockade',
  frame,
  routes: {
    '/': salePage,
    '/sales/*': salePage,
    '/products/*': productPage,
    '/cart': cartPage,
    '/orders': ordersPage,
    '/orders/*': orderPage,
  },
  async admit(page) {
    await acceptToken();
    if (forgetExpiredBuyer()) warn(messageFor(new Problem({ code: 'UNAUTHENTICATED', status: 401 })));
    resumeCheckout();
    if (page !== cartPage) refreshCart();
    return page;
  },
});
