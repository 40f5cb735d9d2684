import { now } from './clock.js';
import { html, keyed, nothing } from './html.js';
import { Problem } from './http.js';
import { poll } from './live.js';
import { dismissNotice, noticeArea, sentenceFor } from './notices.js';
import { redraw, show } from './screen.js';
import { loadShop } from './shop.js';
import { common } from './text/index.js';
import { emptyState } from './widgets.js';

/**
 * @typedef {object} Visit
 * @property {string} id what the route's * stood for
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal ends when the visitor leaves the page
 */
/** @typedef {{readonly title: string, view: () => unknown}} View */
/** @typedef {(visit: Visit) => Promise<View>} Page loads what it needs, then says how to draw it */

/**
 * @typedef {object} App
 * @property {string} name
 * @property {Record<string, Page>} routes by the path in the URL's fragment, such as /orders/*
 * @property {(content: unknown) => unknown} frame what surrounds every page
 * @property {(page: Page) => Promise<Page>} admit runs before each page, and may put another in its place
 */

const CLOCK_SYNC_MS = 60_000;

/** @type {App} */
let app;
/** @type {View | undefined} */
let shown;
let visit = new AbortController();
let shopLoaded = false;

/** @param {App} definition */
export async function start(definition) {
  app = definition;
  show(() => {
    document.title = shown ? `${shown.title} · ${app.name}` : app.name;
    return app.frame(
      html`<main tabindex="-1">${shown ? keyed(shown, shown.view()) : loading()}</main>
        ${noticeArea()}`,
    );
  });
  addEventListener('click', ignoreSecondClick, { capture: true });
  addEventListener('hashchange', async () => {
    dismissNotice();
    await openPage();
    document.querySelector('main')?.focus({ preventScroll: true });
  });
  tick();
  await openPage();
}

/** @param {string} fragment */
export function go(fragment) {
  location.hash = fragment;
}

/** Loads the page that the URL names, afresh. */
export async function openPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  shown = undefined;
  redraw();
  const view = await load(signal).catch(failure);
  if (signal.aborted) return;
  shown = view;

  scrollTo(0, 0);
  redraw();
}

/** @param {AbortSignal} signal */
async function load(signal) {
  if (!shopLoaded) {
    await loadShop();
    if (!shopLoaded) poll(new AbortController().signal, CLOCK_SYNC_MS, () => loadShop().catch(() => {}));
    shopLoaded = true;
  }
  const { page, id, query } = route();
  return (await app.admit(page))({ id, query, signal });
}

function route() {
  const [, section = '', id = '', rest = '', query] =
    /^#\/([^/?]*)(?:\/([\w.-]+))?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const page = app.routes[`/${section}${id && '/*'}${rest}`] ?? unknownPage;
  return { page, id, query: new URLSearchParams(query) };
}

/** @type {Page} */
async function unknownPage() {
  throw new Problem({ code: 'NOT_FOUND', status: 404 });
}

/**
 * @param {unknown} error
 * @returns {View}
 */
function failure(error) {
  const missing = error instanceof Problem && error.status === 404;
  const title = missing ? common.notFound : common.couldNotLoad;
  const sentence = error instanceof Problem && error.inconclusive ? common.unreachable : sentenceFor(error);
  const way = missing ? nothing : html`<button class="button primary" @click=${openPage}>${common.tryAgain}</button>`;
  return {
    title,
    view: () =>
      emptyState(html`<h1>${title}</h1>`, sentence, html`${way}<a class="button" href="#/">${common.home}</a>`),
  };
}

const loading = () => html`<div class="loading" role="status"><span class="spinner"></span>${common.loading}</div>`;

/** Redraws as each of the server's seconds begins, for the countdowns. */
function tick() {
  if (!document.hidden) redraw();
  setTimeout(tick, 1010 - (now() % 1000));
}

/**
 * The shop can answer between the two halves of a double click. The second half would then repeat the action, or
 * land on whichever button has appeared under the pointer.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('.button')) {
    event.preventDefault();
    event.stopPropagation();
  }
}
