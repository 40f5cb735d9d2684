import { paintWith } from '../lib/accent.js';
import { html, nothing } from '../lib/html.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { smallest } from '../lib/widgets.js';
import { t } from './text/index.js';

const OWN_NAME = 'Stockade';
const OWN_LOGO = '/favicon.svg';

/** Until the shop has answered, the name that the gateway wrote into the page. */
const nameInPage = document.querySelector('meta[property="og:site_name"]')?.getAttribute('content') ?? OWN_NAME;

/** @type {string | undefined} */
let painted;

export const shopName = () => shop.name ?? nameInPage;

/** The shop's logo and name. Drawing them also gives the page the shop's colours and icon. */
export function brandLink() {
  const logo = shop.logoUrl ?? (shopName() === OWN_NAME ? OWN_LOGO : undefined);
  const look = `${shop.accentColor} ${logo}`;
  if (look !== painted) {
    painted = look;
    paintWith(document.documentElement, shop.accentColor);
    document.querySelector('link[rel=icon]')?.setAttribute('href', smallest(logo ?? OWN_LOGO));
  }
  return html`<a class="brand" href="#/">
    ${logo ? html`<img src=${smallest(logo)} alt="" referrerpolicy="no-referrer" />` : nothing}<span
      >${shopName()}</span
    >
  </a>`;
}

export function shopLinks() {
  const links = Object.entries(shop.links ?? {});
  const labels = new Map(Object.entries(common.links));
  return links.length
    ? html`<nav aria-label=${t.aboutShop}>
        <b>${shopName()}</b>
        ${links.map(([label, url]) => html`<a href=${url} target="_blank">${labels.get(label) ?? label}</a>`)}
      </nav>`
    : nothing;
}

/** Stands beside each button whose press the order records as accepting the terms. */
export const termsNotice = () =>
  shop.links.terms
    ? html`<p class="muted small wide">
        ${t.acceptsTerms} <a href=${shop.links.terms} target="_blank">${t.readTerms}</a>
      </p>`
    : nothing;
