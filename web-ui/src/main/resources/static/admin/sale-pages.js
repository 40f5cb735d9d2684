import { reopenPage } from '../lib/app.js';
import { formatDuration, formatTime, stateOf } from '../lib/clock.js';
import { html, nothing } from '../lib/html.js';
import { leaveToPoll, path, withQuery } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { formatCount } from '../lib/language.js';
import { poll, Remote } from '../lib/live.js';
import { formatMoney } from '../lib/money.js';
import { Activity, announce } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { backLink, badge, callout } from '../lib/widgets.js';
import { ordersChart } from './chart.js';
import { crowdPanel } from './crowd.js';
import { dryRunPanel } from './dry-run.js';
import { change, followList, LIST_POLL_MS, read, readList } from './operator.js';
import { figure, pagedTable, pageHead, productColumns, stockFigures } from './parts.js';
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

/** @type {import('./parts.js').Column<Sale>[]} */
const SALE_COLUMNS = [
  [
    t.sale,
    ({ id, name }) =>
      html`<a class="named" href=${path`#/sales/${id}`}
        ><span><b>${name}</b><code>${id}</code></span></a
      >`,
  ],
  [t.status, (sale) => badge(stateOf(sale))],
  [t.opens, ({ opensAt }) => opensAt && formatTime(opensAt)],
  [t.closes, ({ closesAt }) => closesAt && formatTime(closesAt)],
  [t.limit, ({ limitPerBuyer }) => limitPerBuyer && formatCount(limitPerBuyer), 'number'],
  [t.hold, ({ holdSeconds }) => formatDuration(holdSeconds), 'number'],
];

/** @type {Page} */
export async function salesPage({ signal }) {
  const sales = await followList(signal, '/sales');
  // Only a reminder: the list of sales, with the way to the stop button, must not depend on it.
  const owed = new Remote(false, async () => (await read('/refused-payments?limit=1')).items.length > 0);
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
      ${owed.value ? reminder : nothing} ${shop.sandbox ? invitation : nothing}
      <div class="card">${pagedTable(sales, SALE_COLUMNS, t.noSales)}</div>`;
  return { title: t.sales, view };
}

/** @type {Page} */
export async function salePage({ id, signal }) {
  const url = path`/sales/${id}`;
  /** @type {Remote<Sale>} */
  const sale = await Remote.load(() => read(url));
  const products = await readList('/products', { sale: id });
  // The report is the costly part. The page, with its stop button, does not wait for it; the poll reports a failure.
  const report = new Remote(/** @type {Report | undefined} */ (undefined), () => read(`${url}/report`));
  report.refresh().catch(leaveToPoll);
  const room = sale.value.waitingRoom && (await readList(`${url}/waiting-room`));
  const refresh = () => Promise.all([sale.refresh(), report.refresh(), products.refresh(), room?.refresh()]);
  poll(signal, WATCH_POLL_MS, () => (!room === !sale.value.waitingRoom ? refresh() : reopenPage()));
  const crowd = shop.sandbox ? crowdPanel(id, products, signal, refresh) : () => nothing;
  const dryRun = dryRunPanel(id, signal);

  /** @param {boolean} paused sent without If-Match: someone else's edit must not jam the stop button */
  const setPaused = (paused) =>
    pausing.run(async () => {
      sale.set(await change('PATCH', url, { json: { paused } }));
      announce({ text: paused ? t.pausedNotice : t.resumedNotice });
    });

  function view() {
    const { name, paused } = sale.value;
    const actions = html`<a class="button" href="/#${url}" target="_blank">${t.viewInShop}</a>
      <a class="button" href="#${url}/edit">${t.edit}</a>
      <button
        class="button ${paused ? 'primary' : ''}"
        aria-disabled=${pausing.busy}
        @click=${() => setPaused(!paused)}
      >
        ${icon(paused ? 'play' : 'pause')}${paused ? t.resume : t.pause}
      </button>`;
    return html`${backLink('#/', t.sales)}
      ${pageHead(html`${name} ${badge(stateOf(sale.value))}`, terms(sale.value), actions)}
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
      <section class="card stack" aria-labelledby="products">
        <div class="card-head">
          <h2 id="products">${t.products}</h2>
          <a class="button" href=${withQuery('#/new-product', { sale: sale.value.id })}
            >${icon('plus')}${t.newProduct}</a
          >
        </div>
        <div>${pagedTable(products, productColumns, t.noProducts)}</div>
      </section>
      ${products.items.length ? dryRun() : nothing}`;
  }
  return { title: sale.value.name, view };
}

/** @param {Sale} sale */
const terms = ({ opensAt, closesAt, limitPerBuyer, holdSeconds, waitingRoom }) =>
  [
    opensAt && `${t.opens} ${formatTime(opensAt)}`,
    closesAt && `${t.closes} ${formatTime(closesAt)}`,
    limitPerBuyer && `${t.limit} ${formatCount(limitPerBuyer)}`,
    `${t.hold} ${formatDuration(holdSeconds)}`,
    waitingRoom && t.room.turnsOf(formatDuration(waitingRoom.turnSeconds)),
  ]
    .filter(Boolean)
    .join(' · ');
