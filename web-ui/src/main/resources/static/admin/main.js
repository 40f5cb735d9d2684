import { start } from '../lib/app.js';
import { html, nothing } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { ALWAYS, poll } from '../lib/live.js';
import { explainProblemsWith, refusal } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { emptyState, languageButton, loading } from '../lib/widgets.js';
import { blockedBuyersPage, keysPage } from './access-pages.js';
import { addressPage } from './address-page.js';
import { resumeAdjustments } from './adjustments.js';
import { exchangePage, partRefundPage, resumeAmendments } from './amendment-pages.js';
import { auditPage } from './audit-page.js';
import { brandPage } from './brand-page.js';
import { bulkActionPage, bulkActionsPage } from './bulk-pages.js';
import { changesPage } from './changes-page.js';
import { codesPage } from './codes-page.js';
import { entrantsPage } from './entrants-page.js';
import { acceptHandOver, takeHandOver } from './hand-over.js';
import { importPage } from './import-page.js';
import { listingForm } from './listing-form.js';
import { listingPage, listingsPage } from './listing-pages.js';
import { lookalikesPage } from './lookalikes-page.js';
import { mailPage } from './mail-page.js';
import { LIST_POLL_MS, refreshAccess, signedIn, signOut } from './operator.js';
import { orderPage } from './order-page.js';
import { ordersPage } from './orders-page.js';
import { who } from './parts.js';
import { productForm } from './product-form.js';
import { productPage, productsPage } from './product-pages.js';
import { readinessPage } from './readiness-page.js';
import { refusedPaymentsPage } from './refused-payments-page.js';
import { mayOpen, ownAccess } from './roles.js';
import { saleForm } from './sale-form.js';
import { archivedSalesPage, salePage, salesPage } from './sale-pages.js';
import { shipmentsPage } from './shipments-page.js';
import { signInPage } from './sign-in-page.js';
import { signInRulesPage } from './sign-in-rules-page.js';
import { staffPage } from './staff-page.js';
import { t } from './text/index.js';
import { trackingPage } from './tracking-page.js';
import { webhooksPage } from './webhooks-page.js';
import { zoneForm, zonesPage } from './zone-pages.js';

/**
 * Each leads to the first of its `pages` that the role may open.
 * @type {{pages: string[], label: string, picture: import('../lib/icons.js').IconName, owns: RegExp}[]}
 */
const SECTIONS = [
  { pages: ['#/'], label: t.sales, picture: 'bolt', owns: /^(#\/?)?$|^#\/(sales|new-sale|archived-sales)/ },
  { pages: ['#/products'], label: t.products, picture: 'box', owns: /^#\/(new-)?(product|listing)/ },
  {
    pages: ['#/orders', '#/shipments'],
    label: t.orders,
    picture: 'receipt',
    owns: /^#\/(orders|refused-payments|shipments|tracking)/,
  },
  {
    pages: ['#/entrants'],
    label: t.entrants.section,
    picture: 'people',
    owns: /^#\/(entrants|lookalikes|bulk-actions)/,
  },
  { pages: ['#/import'], label: t.import.short, picture: 'upload', owns: /^#\/import/ },
  {
    pages: ['#/readiness'],
    label: t.setUp,
    picture: 'tag',
    owns: /^#\/(readiness|brand|zones|new-zone|mail|webhooks)/,
  },
  { pages: ['#/audit', '#/catalog-changes'], label: t.audit.title, picture: 'shield', owns: /^#\/(audit|\w+-changes)/ },
  {
    pages: ['#/staff', '#/blocked-buyers'],
    label: t.access,
    picture: 'key',
    owns: /^#\/(staff|keys|blocked-buyers|sign-in-rules)/,
  },
];

const openSections = () =>
  SECTIONS.map((section) => ({ ...section, href: section.pages.find(mayOpen) })).filter(({ href }) => href);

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
    ${openSections().map(
      ({ href, label, picture, owns }) =>
        html`<a href=${href} aria-current=${owns.test(location.hash) ? 'page' : nothing}>${icon(picture)}${label}</a>`,
    )}
  </nav>`;

function ownName() {
  const { actor, role } = ownAccess() ?? {};
  if (!actor || actor === 'operator') return nothing;
  return html`<p class="own-name"><b>${who(actor)}</b> ${role && t.staff.roles[role].name}</p>`;
}

/** @type {import('../lib/app.js').Page} */
async function notForThisRole() {
  const home = openSections()[0]?.href;
  if (home && /^(#\/?)?$/.test(location.hash)) {
    location.replace(home);
    return { title: t.console, view: loading };
  }
  const way = home && html`<a class="button" href=${home}>${common.home}</a>`;
  return {
    title: t.staff.notYours,
    view: () => emptyState(html`<h1>${t.staff.notYours}</h1>`, t.staff.askAnOwner, way),
  };
}

/** @param {unknown} content */
const frame = (content) =>
  html`<header class="side">
      <a class="brand" href="#/"><img src="/favicon.svg" alt="" width="28" height="28" />Stockade</a>
      <p class="mode">${shop.sandbox ? t.sandboxConsole : t.console}</p>
      ${signedIn() ? navigation() : nothing}
      <div class="utilities">
        ${ownName()}
        <a class="quiet" href="/" target="_blank">${t.storefront}</a>
        ${languageButton()}
        ${signedIn() ? html`<button class="quiet" @click=${() => signOut(true)}>${common.signOut}</button>` : nothing}
      </div>
    </header>
    ${content}`;

takeHandOver();
addEventListener('move', takeHandOver);
poll(ALWAYS, LIST_POLL_MS, refreshAccess);
start({
  name: () => `Stockade ${t.console}`,
  frame,
  async admit(page) {
    await acceptHandOver();
    if (!signedIn()) return signInPage;
    if (!mayOpen(location.hash)) return notForThisRole;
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
    '/sales/*/codes': codesPage,
    '/entrants': entrantsPage,
    '/lookalikes': lookalikesPage,
    '/bulk-actions': bulkActionsPage,
    '/bulk-actions/*': bulkActionPage,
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
    '/webhooks': webhooksPage,
    '/import': importPage,
    '/refused-payments': refusedPaymentsPage,
    '/audit': auditPage,
    '/catalog-changes': changesPage('catalog'),
    '/access-changes': changesPage('access'),
    '/staff': staffPage,
    '/sign-in-rules': signInRulesPage,
    '/keys': keysPage,
    '/blocked-buyers': blockedBuyersPage,
  },
});
