// Who is signed in, and what the console shows them. The gateway is what enforces it.

/** @typedef {{actor: string, role?: 'owner' | 'merchandiser' | 'support' | 'warehouse', scopes: string[]}} OwnAccess */

const SLOT = 'stockade.access';

/**
 * The scopes that open a page, by its address. The first match counts, and any other page is for owners.
 * @type {[RegExp, ...string[]][]}
 */
const PAGES = [
  [/^(#\/?)?$|^#\/((new-)?(sale|listing|product)|archived-sales|import|catalog-changes)/, 'catalog'],
  [/^#\/(orders\/[^/]+$|shipments)/, 'orders', 'fulfilment'],
  [/^#\/(orders|refused-payments)/, 'orders'],
  [/^#\/tracking/, 'fulfilment'],
  [/^#\/(entrants|lookalikes|bulk-actions|blocked-buyers)/, 'buyers'],
];

/** @returns {OwnAccess | undefined} */
export const ownAccess = () => JSON.parse(sessionStorage.getItem(SLOT) ?? 'null') ?? undefined;

/** @param {OwnAccess | undefined} access */
export const noteAccess = (access) => sessionStorage.setItem(SLOT, JSON.stringify(access ?? null));

export const isOwner = () => ownAccess()?.role === 'owner';

/** @param {...string} scopes of which any is enough */
export const may = (...scopes) => isOwner() || scopes.some((scope) => ownAccess()?.scopes.includes(scope));

/** @param {string} href */
export function mayOpen(href) {
  const [, ...scopes] = PAGES.find(([pages]) => pages.test(href.split('?')[0])) ?? [];
  return may(...scopes);
}
