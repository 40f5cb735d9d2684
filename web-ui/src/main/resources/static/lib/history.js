// The address bar, and what going back restores: a list's search, how much of it was shown, and the place in it.

/** These pages of the storefront show a path, because a chat can make no preview of a fragment. */
const SHARED = /^\/(sales|listings|products)\/[A-Za-z0-9][\w.-]{0,63}$/;
const inConsole = location.pathname.startsWith('/admin');

/** The page's address as a fragment, whichever form the address bar has. */
export const here = () => location.hash || (SHARED.test(location.pathname) ? `#${location.pathname}` : '');

/** @type {Map<string, number>} */
const scrolledTo = new Map();
/** @type {Map<string, string>} */
const latestByPath = new Map();
let address = here();
let returning = false;
let byBackLink = false;

// The browser would scroll before the page had loaded.
history.scrollRestoration = 'manual';

// Browsers differ in which of these they fire when going back changes the path, so the pages listen for "move".
const noticeMove = () => (here() === address ? amendAddress(address) : dispatchEvent(new Event('move')));
addEventListener('hashchange', noticeMove);
addEventListener('popstate', () => setTimeout(noticeMove));

/** Whether the visitor has come back to this page, by the browser's button or by the page's own link. */
export const isReturning = () => returning;

export function noteBackLink() {
  byBackLink = true;
}

/** @param {string} href the same page, with the search that it last had */
export const asLastSeen = (href) => latestByPath.get(href) ?? href;

/** @param {string} [leftPage] the lasting address of the page that was left, if it has another than this */
export function arrive(leftPage = address) {
  scrolledTo.set(leftPage, scrollY);
  returning = byBackLink || history.state?.visited === true;
  byBackLink = false;
  amendAddress(here());
}

/** @param {string} fragment says more exactly what the page shows, and opens no new page */
export function amendAddress(fragment) {
  const shared = !inConsole && SHARED.test(fragment.slice(1));
  const path = shared ? fragment.slice(1) : inConsole ? location.pathname : '/';
  history.replaceState({ visited: true }, '', path + location.search + (shared ? '' : fragment));
  address = fragment;
  latestByPath.set(fragment.split('?')[0], fragment);
}

/** @param {string} [page] as for {@link arrive} */
export const restoreScroll = (page = address) => scrollTo(0, (returning && scrolledTo.get(page)) || 0);
