import { reopenPage, start } from '../lib/app.js';
import { explainProblemsWith, refusal, warnOf } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { followAccount } from './account.js';
import { shopName } from './brand.js';
import { cartPage } from './cart-page.js';
import { resumeCartChanges } from './cart.js';
import { resumeCheckout } from './checkout.js';
import { frame } from './frame.js';
import { abandonSignIn, acceptHandOver, signInFirst, takeHandOver } from './hand-over.js';
import { takeCodeFromLink } from './membership.js';
import { orderPage } from './order-page.js';
import { ordersPage } from './orders-page.js';
import { listingPage, productPage } from './product-page.js';
import { queuePage } from './queue-page.js';
import { underWay, urgentNews } from './reminders.js';
import { salePage } from './sale-page.js';
import { currentBuyer, forgetExpiredBuyer, isBlocked, notSignedIn, onBuyerChange } from './session.js';
import { signInPage } from './sign-in-page.js';
import { t } from './text/index.js';

/** @type {Record<string, () => boolean>} */
const HOLDS_WHILE = { FORBIDDEN: isBlocked, UNAUTHENTICATED: () => !currentBuyer() };

explainProblemsWith(({ code }) => {
  const guestsOnly = shop.sandbox && !shop.signInUrl;
  const text = refusal(code, {
    UNAUTHENTICATED: guestsOnly ? t.guestExpired : t.signInExpired,
    FORBIDDEN: t.blocked,
    ALREADY_FULFILLED: t.delivery.hasLeft,
  });
  const link = ['KEY_REUSED', 'CART_CHANGED'].includes(code) ? { href: '#/orders', label: t.myOrders } : undefined;
  const holds = HOLDS_WHILE[code];
  return { text, link, follow: holds && (() => (holds() ? { text } : undefined)) };
});

/**
 * Loaded only when it is asked for, since no buyer needs it.
 * @param {'listings' | 'products'} kind
 * @returns {import('../lib/app.js').Page}
 */
const preview = (kind) => async (visit) => (await import('./preview-page.js')).previewPage(kind, visit);

for (const take of [takeHandOver, takeCodeFromLink]) {
  take();
  addEventListener('move', take);
}
addEventListener('pageshow', (event) => event.persisted && abandonSignIn());
onBuyerChange(reopenPage);

start({
  name: shopName,
  frame,
  status: underWay,
  urgent: urgentNews,
  insteadOf: ({ status }) => (status === 401 ? signInFirst() : undefined),
  routes: {
    '/': salePage,
    '/sales/*': salePage,
    '/listings/*': listingPage,
    '/listings/*/preview': preview('listings'),
    '/products/*': productPage,
    '/products/*/preview': preview('products'),
    '/queue/*': queuePage,
    '/sign-in': signInPage,
    '/cart': cartPage,
    '/orders': ordersPage,
    '/orders/*': orderPage,
  },
  async admit(page) {
    const question = await acceptHandOver();
    if (question) return question;
    if (forgetExpiredBuyer()) warnOf(notSignedIn());
    followAccount();
    resumeCheckout();
    resumeCartChanges();
    return page;
  },
});
