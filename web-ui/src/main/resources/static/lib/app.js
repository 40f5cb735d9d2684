import { now } from './clock.js';
import { arrive, here, restoreScroll } from './history.js';
import { html, keyed, nothing } from './html.js';
import { leaveToPoll, Problem } from './http.js';
import { ALWAYS, onRefusedPoll, poll } from './live.js';
import { dismissNotice, messageFor, noticeArea } from './notices.js';
import { backOff } from './retry.js';
import { redraw, show } from './screen.js';
import { loadShop } from './shop.js';
import { screenClick } from './taps.js';
import { common } from './text/index.js';
import { emptyState, loading } from './widgets.js';

/**
 * @typedef {object} Visit
 * @property {string} id what the route's * stood for
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal ends when the visitor leaves the page
 * @property {boolean} again whether it is being opened again, when what was known before is not to be trusted
 */
/** @typedef {{readonly title: string, view: () => unknown, address?: string}} View `address` is its lasting one */
/** @typedef {(visit: Visit) => Promise<View>} Page loads what it needs, then says how to draw it */

/**
 * @typedef {object} App
 * @property {() => string} name
 * @property {Record<string, Page>} routes by their address, such as /orders/*
 * @property {(content: unknown) => unknown} frame what surrounds every page
 * @property {(page: Page) => Promise<Page>} admit runs before each page, and may put another in its place
 * @property {(problem: Problem) => View | undefined} [insteadOf] its own page for one that was refused
 * @property {() => unknown} [status] what is under way, shown on every page
 * @property {() => string | undefined} [urgent] news for the tab's title
 */

const CLOCK_SYNC_MS = 60_000;
const REFUSED_PAGE_RETRY_MS = 5000;

/** @type {App} */
let app;
/** @type {(View & {failure?: string}) | undefined} */
let shown;
let visit = new AbortController();
let failedLoads = 0;
let shopLoaded = false;

/** @param {App} definition */
export async function start(definition) {
  app = definition;
  show(() => {
    document.title = [app.urgent?.(), shown?.title, app.name()].filter(Boolean).join(' · ');
    // Drawn first, since a notice may follow what the page shows.
    const page = shown ? keyed(shown, shown.view()) : loading();
    return app.frame(
      html`${noticeArea(app.status?.())}
        <main tabindex="-1">${page}</main>`,
    );
  });
  addEventListener('click', screenClick, { capture: true });
  addEventListener('move', async () => {
    arrive(shown?.address);
    dismissNotice();
    await openPage();
    document.querySelector('main')?.focus({ preventScroll: true });
  });
  onRefusedPoll(reopenPage);
  arrive();
  tick();
  await openPage();
}

/** @param {string} fragment */
export function go(fragment) {
  location.hash = fragment;
}

/** For work whose answer may come late. What it returns goes to a page, unless the visitor has moved on meanwhile. */
export function onward() {
  const from = here();
  return (/** @type {string} */ fragment) => {
    const stayed = here() === from;
    if (stayed) go(fragment);
    return stayed;
  };
}

/** Loads the page that the URL names, afresh. */
export async function openPage() {
  shown = undefined;
  failedLoads = 0;
  redraw();
  await reopenPage();
}

/** The same, with the present page left in view until the new one is ready. */
export async function reopenPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const first = !shown;
  /** @type {NonNullable<typeof shown>} */
  const view = await load(signal, !first).catch((error) => failure(error, signal));
  if (signal.aborted || (view.failure && view.failure === shown?.failure)) return;
  shown = view;
  redraw();
  if (first) queueMicrotask(() => restoreScroll(view.address));
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} again
 */
async function load(signal, again) {
  if (!shopLoaded) {
    await loadShop();
    if (!shopLoaded) poll(ALWAYS, CLOCK_SYNC_MS, () => loadShop().catch(leaveToPoll));
    shopLoaded = true;
  }
  const { page, id, query } = route();
  return (await app.admit(page))({ id, query, signal, again });
}

function route() {
  const [, section = '', id = '', rest = '', query] = /^#\/([^/?]*)(?:\/([\w.-]+))?([^?]*)\??(.*)$/.exec(here()) ?? [];
  const page = app.routes[`/${section}${id && '/*'}${rest}`] ?? unknownPage;
  return { page, id, query: new URLSearchParams(query) };
}

/** @type {Page} */
const unknownPage = async () => deadEnd(common.notFound, common.refusals.NOT_FOUND);

/**
 * Says why a page is not there, and goes on trying it: an outage ends, and a product that is missing may be published.
 * @param {unknown} error
 * @param {AbortSignal} signal
 */
function failure(error, signal) {
  if (!(error instanceof Problem)) return deadEnd(common.couldNotLoad, messageFor(error).text);
  const wait = error.inconclusive ? error.retryAfterMs + backOff(++failedLoads) : REFUSED_PAGE_RETRY_MS;
  poll(signal, wait, reopenPage, { whileHidden: error.inconclusive });
  if (error.inconclusive) {
    const again = html`<button class="button primary" @click=${openPage}>${common.tryAgain}</button>`;
    return { ...deadEnd(common.couldNotLoad, common.keepsTrying, again), failure: 'no answer' };
  }
  const title = error.status === 404 ? common.notFound : common.couldNotLoad;
  return { ...(app.insteadOf?.(error) ?? deadEnd(title, messageFor(error).text)), failure: error.code };
}

/**
 * @param {string} title
 * @param {string} sentence
 * @param {unknown} [way]
 */
const deadEnd = (title, sentence, way = nothing) => ({
  title,
  view: () => emptyState(html`<h1>${title}</h1>`, sentence, html`${way}<a class="button" href="#/">${common.home}</a>`),
});

/** Redraws as each of the server's seconds begins, for the countdowns. */
function tick() {
  if (!document.hidden) redraw();
  setTimeout(tick, 1010 - (now() % 1000));
}
