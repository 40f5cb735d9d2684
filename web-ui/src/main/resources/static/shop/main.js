import { openPage, start } from '../lib/app.js';
import { Problem } from '../lib/http.js';
import { explainProblemsWith, messageFor, refusal, warn } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { cartPage } from './cart-page.js';
import { cart } from './cart.js';
import { checkoutEvents, resumeCheckout } from './checkout.js';
import { frame } from './frame.js';
import { abandonSignIn, acceptHandOver, takeHandOver } from './hand-over.js';
import { orderPage, ordersPage } from './order-pages.js';
import { productPage } from './product-page.js';
import { queuePage } from './queue-page.js';
import { salePage } from './sale-page.js';
import { forgetExpiredBuyer, onBuyerChange } from './session.js';
import { t } from './text/index.js';

/** @import {Message} from '../lib/notices.js' */

/** @type {Record<string, Message['link']>} */
const NEXT_STEPS = {
  LIMIT_EXCEEDED: { href: '#/orders', label: t.myOrders },
  TOO_MANY_UNPAID: { href: '#/orders', label: t.myOrders },
  KEY_REUSED: { href: '#/orders', label: t.myOrders },
  CART_CHANGED: { href: '#/orders', label: t.myOrders },
  SALE_CLOSED: { href: '#/', label: t.browse },
};

explainProblemsWith(({ code, sku }) => {
  const sentence = refusal(code, {
    UNAUTHENTICATED: shop.sandbox ? t.guestExpired : t.signInExpired,
    FORBIDDEN: t.blocked,
  });
  // In a cart of several things, say which one it was.
  const line = location.hash === '#/cart' && cart.value.lines.find((candidate) => candidate.sku === sku);
  return { text: line ? t.about(line.name, sentence) : sentence, link: NEXT_STEPS[code] };
});

/** The count on the bag is not worth an error message, unless it reveals that the sign-in has ended. */
const refreshCart = () =>
  cart.refresh().catch((error) => error instanceof Problem && error.status === 401 && warn(messageFor(error)));

takeHandOver();
addEventListener('hashchange', takeHandOver);
addEventListener('pageshow', (event) => event.persisted && abandonSignIn());
checkoutEvents.addEventListener('settled', refreshCart);
onBuyerChange(openPage);

start({
  name: 'Stockade',
  frame,
  routes: {
    '/': salePage,
    '/sales/*': salePage,
    '/products/*': productPage,
    '/queue/*': queuePage,
    '/cart': cartPage,
    '/orders': ordersPage,
    '/orders/*': orderPage,
  },
  async admit(page) {
    const question = await acceptHandOver();
    if (question) return question;
    if (forgetExpiredBuyer()) warn(messageFor(new Problem({ code: 'UNAUTHENTICATED', status: 401 })));
    resumeCheckout();
    if (page !== cartPage) refreshCart();
    return page;
  },
});
