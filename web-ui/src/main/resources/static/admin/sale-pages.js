import { reopenPage } from '../lib/app.js';
import { formatDuration, formatTime, stateOf } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatCount } from '../lib/language.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity, announce } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { backLink, badge, callout } from '../lib/widgets.js';
import { ordersChart } from './chart.js';
import { crowdPanel } from './crowd.js';
import { deleteButton } from './deletion.js';
import { dryRunPanel } from './dry-run.js';
import { listingReport } from './listing-report.js';
import { change, followList, LIST_POLL_MS, read, readList } from './operator.js';
import { figure, pagedTable, pageHead, productColumns, stockFigures, tabs } from './parts.js';
import { isOwner, may } from './roles.js';
import { t } from './text/index.js';
import { waitingRoomPanel } from './waiting-room.js';

/** @import {Page} from '../lib/app.js' */
/** @import {Sale, Stock} from '../lib/types.js' */
/** @import {Timeline} from './chart.js' */
/** @typedef {Stock & Timeline & {revenue: number}} Report */

const WATCH_POLL_MS = 1500;
const SAMPLE_SALE = 'winter-drop';

/** It outlives the page, so that a Pause which is still on its way cannot land after a later Resume. */
const pausing = new Activity();

const archiving = new Activity();

/** @param {Sale} sale */
const badges = (sale) =>
  html`${badge(stateOf(sale))}
  ${stateOf(sale) === 'UPCOMING' && stateOf(sale, sale.presaleOpensAt) === 'OPEN' ? html`<span class="badge good">${t.codes.inPresale}</span>` : nothing}
  ${sale.visibility === 'LISTED' ? nothing : html`<span class="badge">${t.visibility.badges[sale.visibility]}</span>`}`;

/** @type {import('./parts.js').Column<Sale>[]} */
const SALE_COLUMNS = [
  [
    t.sale,
    ({ id, name }) =>
      html`<a class="named" href=${path`#/sales/${id}`}
        ><span><b>${name}</b><code>${id}</code></span></a
      >`,
  ],
  [t.status, badges],
  [t.opens, ({ opensAt }) => opensAt && formatTime(opensAt)],
  [t.closes, ({ closesAt }) => closesAt && formatTime(closesAt)],
  [t.limit, ({ limitPerBuyer }) => limitPerBuyer && formatCount(limitPerBuyer), 'number'],
  [t.hold, ({ holdSeconds }) => formatDuration(holdSeconds), 'number'],
];

const salesTabs = () => tabs({ '#/': t.currentSales, '#/archived-sales': t.visibility.badges.ARCHIVED });

/** @type {Page} */
export async function archivedSalesPage({ signal }) {
  const sales = await followList(signal, '/sales', { visibility: 'ARCHIVED' });
  const view = () =>
    html`${pageHead(t.sales, t.visibility.archivedIntro)} ${salesTabs()}
      <div class="card">${pagedTable(sales, SALE_COLUMNS, t.visibility.noneArchived)}</div>`;
  return { title: t.sales, view };
}

/** @type {Page} */
export async function salesPage({ signal }) {
  const sales = await followList(signal, '/sales', { visibility: 'LISTED,UNLISTED' });
  const hasSample =
    shop.sandbox &&
    isOwner() &&
    (await read(`/sales/${SAMPLE_SALE}`).then(
      () => true,
      () => false,
    ));
  // Only a reminder: the list of sales, with the way to the stop button, must not depend on it.
  const owed = new Remote(
    false,
    async () => may('orders') && (await read('/refused-payments?limit=1')).items.length > 0,
  );
  owed.refresh().catch(leaveToPoll);
  poll(signal, LIST_POLL_MS, () => owed.refresh());
  const reminder = callout(
    'bad',
    t.owed.reminder,
    html`<a class="button" href="#/refused-payments">${t.owed.title}</a>`,
  );
  const invitation = html`<div class="callout">
    ${icon('people')}
    <p class="message"><b>${t.crowd.invitation}</b> ${t.crowd.invitationHint}</p>
    <a class="button" href="#/sales/${SAMPLE_SALE}">${t.crowd.openSample}</a>
  </div>`;
  const view = () =>
    html`${pageHead(t.sales, t.salesIntro, html`<a class="button primary" href="#/new-sale">${icon('plus')}${t.newSale}</a>`)}
      ${owed.value ? reminder : nothing} ${hasSample ? invitation : nothing} ${salesTabs()}
      <div class="card">${pagedTable(sales, SALE_COLUMNS, t.noSales)}</div>`;
  return { title: t.sales, view };
}

/** @type {Page} */
export async function salePage({ id, signal }) {
  const url = path`/sales/${id}`;
  /** @type {Remote<Sale>} */
  const sale = await Remote.load(() => read(url));
  const products = await readList('/products', { sale: id, alone: 'true' });
  /** @type {PagedList<import('./listing-report.js').ListingReport>} */
  const listings = new PagedList(read, `${url}/report/listings`);
  listings.refresh().catch(leaveToPoll);
  // The report is the costly part. The page, with its stop button, does not wait for it; the poll reports a failure.
  const report = new Remote(/** @type {Report | undefined} */ (undefined), () => read(`${url}/report`));
  report.refresh().catch(leaveToPoll);
  const room = sale.value.waitingRoom && (await readList(`${url}/waiting-room`));
  const refresh = () =>
    Promise.all([sale.refresh(), report.refresh(), products.refresh(), listings.refresh(), room?.refresh()]);
  poll(signal, WATCH_POLL_MS, () => (!room === !sale.value.waitingRoom ? refresh() : reopenPage()));
  const offered = () => [
    ...listings.items.flatMap(({ name, variants }) => variants.map((variant) => ({ ...variant, name }))),
    ...products.items,
  ];
  const crowd = shop.sandbox && isOwner() ? crowdPanel(id, offered, signal, refresh) : () => nothing;
  const dryRun = dryRunPanel(id, signal);

  /** @param {boolean} paused sent without If-Match: someone else's edit must not jam the stop button */
  const setPaused = (paused) =>
    pausing.run(async () => {
      sale.set(await change('PATCH', url, { json: { paused } }));
      announce({ text: paused ? t.pausedNotice : t.resumedNotice });
    });

  /** @param {Sale['visibility']} visibility */
  const setVisibility = (visibility) =>
    archiving.run(async () => sale.set(await change('PATCH', url, { json: { visibility } })));

  function housekeeping() {
    const { id, name, visibility } = sale.value;
    const archived = visibility === 'ARCHIVED';
    const archive = html`<button
      class="button"
      aria-disabled=${archiving.busy}
      @click=${() => setVisibility(archived ? 'UNLISTED' : 'ARCHIVED')}
    >
      ${archived ? t.visibility.unarchive : t.visibility.archive}
    </button>`;
    return html`<div class="actions">
      <a class="button" href=${withQuery('#/new-sale', { from: id })}>${t.copySale}</a>
      ${stateOf(sale.value) === 'CLOSED' ? archive : nothing} ${deleteButton('sale', { name, url, then: '#/' })}
    </div>`;
  }

  function view() {
    const { name, paused } = sale.value;
    const actions = html`<a class="button" href=${url} target="_blank">${t.viewInShop}</a>
      <a class="button" href="#${url}/codes">${t.codes.title}</a>
      ${may('buyers') ? html`<a class="button" href=${withQuery(room ? '#/entrants' : '#/lookalikes', { sale: sale.value.id })}>${room ? t.entrants.title : t.lookalikes.title}</a>` : nothing}
      <a class="button" href="#${url}/edit">${t.edit}</a>
      <button
        class="button ${paused ? 'primary' : ''}"
        aria-disabled=${pausing.busy}
        @click=${() => setPaused(!paused)}
      >
        ${icon(paused ? 'play' : 'pause')}${paused ? t.resume : t.pause}
      </button>`;
    return html`${backLink('#/', t.sales)} ${pageHead(html`${name} ${badges(sale.value)}`, terms(sale.value), actions)}
      <dl class="figures">
        ${stockFigures(report.value)} ${figure(t.revenue, report.value && formatMoney(report.value.revenue))}
      </dl>
      <div class="panels">
        ${room ? waitingRoomPanel(room) : crowd()}
        <section class="card stack timeline" aria-labelledby="timeline">
          <h2 id="timeline">${t.ordersOverTime}</h2>
          ${report.value ? ordersChart(report.value) : nothing}
        </section>
      </div>
      ${listingReport(listings, sale.value.id)}
      <section class="card stack" aria-labelledby="products">
        <div class="card-head">
          <h2 id="products">${t.singleProducts}</h2>
          <a class="button" href=${withQuery('#/new-product', { sale: sale.value.id })}
            >${icon('plus')}${t.newProduct}</a
          >
        </div>
        <div>${pagedTable(products, productColumns, t.noProducts)}</div>
      </section>
      ${offered().length ? dryRun() : nothing} ${housekeeping()}`;
  }
  return { title: sale.value.name, view };
}

/** @param {Sale} sale */
const terms = ({ presaleOpensAt, opensAt, closesAt, limitPerBuyer, holdSeconds, waitingRoom, challenge }) =>
  [
    presaleOpensAt && `${t.codes.presaleOpens} ${formatTime(presaleOpensAt)}`,
    opensAt && `${t.opens} ${formatTime(opensAt)}`,
    closesAt && `${t.closes} ${formatTime(closesAt)}`,
    limitPerBuyer && `${t.limit} ${formatCount(limitPerBuyer)}`,
    `${t.hold} ${formatDuration(holdSeconds)}`,
    waitingRoom && t.room.turnsOf(formatDuration(waitingRoom.turnSeconds)),
    challenge && t.challenge.title,
  ]
    .filter(Boolean)
    .join(' · ');
