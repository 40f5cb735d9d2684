import { start } from '../lib/app.js';
import { html, nothing } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { explainProblemsWith, refusal } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { languageButton } from '../lib/widgets.js';
import { blockedBuyersPage, keysPage } from './access-pages.js';
import { addressPage } from './address-page.js';
import { resumeAdjustments } from './adjustments.js';
import { exchangePage, partRefundPage, resumeAmendments } from './amendment-pages.js';
import { auditPage } from './audit-page.js';
import { brandPage } from './brand-page.js';
import { changesPage } from './changes-page.js';
import { importPage } from './import-page.js';
import { listingForm } from './listing-form.js';
import { listingPage, listingsPage } from './listing-pages.js';
import { mailPage } from './mail-page.js';
import { signedIn, signOut } from './operator.js';
import { orderPage } from './order-page.js';
import { ordersPage } from './orders-page.js';
import { productForm } from './product-form.js';
import { productPage, productsPage } from './product-pages.js';
import { readinessPage } from './readiness-page.js';
import { refusedPaymentsPage } from './refused-payments-page.js';
import { saleForm } from './sale-form.js';
import { archivedSalesPage, salePage, salesPage } from './sale-pages.js';
import { shipmentsPage } from './shipments-page.js';
import { signInPage } from './sign-in-page.js';
import { t } from './text/index.js';
import { trackingPage } from './tracking-page.js';
import { zoneForm, zonesPage } from './zone-pages.js';

/** @type {{href: string, label: string, picture: import('../lib/icons.js').IconName, owns: RegExp}[]} */
const SECTIONS = [
  { href: '#/', label: t.sales, picture: 'bolt', owns: /^(#\/?)?$|^#\/(sales|new-sale|archived-sales)/ },
  { href: '#/products', label: t.products, picture: 'box', owns: /^#\/(new-)?(product|listing)/ },
  { href: '#/orders', label: t.orders, picture: 'receipt', owns: /^#\/(orders|refused-payments|shipments|tracking)/ },
  { href: '#/import', label: t.import.short, picture: 'upload', owns: /^#\/import/ },
  { href: '#/readiness', label: t.setUp, picture: 'tag', owns: /^#\/(readiness|brand|zones|new-zone|mail)/ },
  { href: '#/audit', label: t.audit.title, picture: 'shield', owns: /^#\/(audit|\w+-changes)/ },
  { href: '#/keys', label: t.access, picture: 'key', owns: /^#\/(keys|blocked-buyers)/ },
];

/** For these the API's own words add what a fixed sentence cannot: which field, or how many units. */
const WITH_DETAIL = ['INVALID_REQUEST', 'ORDER_CLOSED', 'TOO_LARGE', 'INVALID_IMPORT', 'BUSY', 'UNAVAILABLE'];

explainProblemsWith(({ code, status, detail, traceId }) => ({
  text: refusal(code, t.refusals),
  detail: [WITH_DETAIL.includes(code) && detail, status >= 500 && traceId && `Trace ${traceId}`]
    .filter(Boolean)
    .join(' '),
}));

const navigation = () =>
  html`<nav>
    ${SECTIONS.map(
      ({ href, label, picture, owns }) =>
        html`<a href=${href} aria-current=${owns.test(location.hash) ? 'page' : nothing}>${icon(picture)}${label}</a>`,
    )}
  </nav>`;

/** @param {unknown} content */
const frame = (content) =>
  html`<header class="side">
      <a class="brand" href="#/"><img src="/favicon.svg" alt="" width="28" height="28" />Stockade</a>
      <p class="mode">${shop.sandbox ? t.sandboxConsole : t.console}</p>
      ${signedIn() ? navigation() : nothing}
      <div class="utilities">
        <a class="quiet" href="/" target="_blank">${t.storefront}</a>
        ${languageButton()}
        ${signedIn() ? html`<button class="quiet" @click=${signOut}>${common.signOut}</button>` : nothing}
      </div>
    </header>
    ${content}`;

start({
  name: () => `Stockade ${t.console}`,
  frame,
  async admit(page) {
    if (!signedIn()) return signInPage;
    resumeAdjustments();
    resumeAmendments();
    return page;
  },
  routes: {
    '/': salesPage,
    '/archived-sales': archivedSalesPage,
    '/new-sale': saleForm,
    '/sales/*': salePage,
    '/sales/*/edit': saleForm,
    '/listings': listingsPage,
    '/new-listing': listingForm,
    '/listings/*': listingPage,
    '/listings/*/edit': listingForm,
    '/brand': brandPage,
    '/products': productsPage,
    '/new-product': productForm,
    '/products/*': productPage,
    '/products/*/edit': productForm,
    '/orders': ordersPage,
    '/orders/*': orderPage,
    '/orders/*/address': addressPage,
    '/orders/*/refund': partRefundPage,
    '/orders/*/exchange': exchangePage,
    '/shipments': shipmentsPage,
    '/tracking': trackingPage,
    '/readiness': readinessPage,
    '/zones': zonesPage,
    '/new-zone': zoneForm,
    '/zones/*': zoneForm,
    '/mail': mailPage,
    '/import': importPage,
    '/refused-payments': refusedPaymentsPage,
    '/audit': auditPage,
    '/catalog-changes': changesPage('catalog'),
    '/access-changes': changesPage('access'),
    '/keys': keysPage,
    '/blocked-buyers': blockedBuyersPage,
  },
});
