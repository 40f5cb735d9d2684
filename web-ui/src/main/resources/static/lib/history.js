// What going back restores: a list's search, how much of it was shown, and the place in it.

/** @type {Map<string, number>} */
const scrolledTo = new Map();
/** @type {Map<string, string>} */
const latestByPath = new Map();
let address = location.hash;
let returning = false;
let byBackLink = false;

// The browser would scroll before the page had loaded.
history.scrollRestoration = 'manual';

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
  amendAddress(location.hash);
}

/** @param {string} fragment says more exactly what the page shows, and opens no new page */
export function amendAddress(fragment) {
  history.replaceState({ visited: true }, '', fragment || undefined);
  address = fragment;
  latestByPath.set(fragment.split('?')[0], fragment);
}

/** @param {string} [page] as for {@link arrive} */
export const restoreScroll = (page = address) => scrollTo(0, (returning && scrolledTo.get(page)) || 0);
