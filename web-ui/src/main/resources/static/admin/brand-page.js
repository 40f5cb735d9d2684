import { paintWith } from '../lib/accent.js';
import { reopenPage } from '../lib/app.js';
import { html } from '../lib/html.js';
import { icon } from '../lib/icons.js';
import { announce } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { common } from '../lib/text/index.js';
import { openForEditing } from './editing.js';
import { Form, Mistake } from '../lib/form.js';
import { address, text, textOfUpTo } from './inputs.js';
import { pageHead, setUpTabs } from './parts.js';
import { PictureField } from './picture-field.js';
import { t } from './text/index.js';

const OWN_ACCENT = '#c8401a';
const MOST_OWN_LINKS = 8;

/** @type {import('../lib/app.js').Page} */
export async function brandPage() {
  const editing = await openForEditing('/shop');
  /** @type {import('../lib/types.js').Brand} */
  const brand = editing.value;
  const logo = new PictureField('logoUrl', t.brand.logo, brand.logoUrl);
  const usualLinks = Object.entries(common.links);
  const ownLinks = Object.entries(brand.links).filter(([label]) => !Object.hasOwn(common.links, label));

  const form = new Form(async (fields) => {
    const name = fields.required('name', text);
    const links = new Map(usualLinks.map(([kind]) => [kind, fields.optional(kind, link)]));
    ownLinks.forEach((_, i) => {
      const url = fields.optional(`link-${i}`, link);
      if (url)
        links.set(
          fields.required(`label-${i}`, (typed) => unused(textOfUpTo(40)(typed), links)),
          url,
        );
    });
    await editing.save({
      name,
      accentColor: fields.required('accentColor', (chosen) => (chosen === OWN_ACCENT ? null : chosen)),
      languages: fields.required('languages', (chosen) => chosen.split(' ')),
      links: Object.fromEntries([...links].filter(([, url]) => url)),
      logoUrl: (await logo.read(fields))[0] ?? null,
    });
    await reopenPage();
    announce({ text: t.saved(name) });
  });

  const sample = Object.assign(document.createElement('span'), {
    className: 'button primary',
    textContent: t.brand.sample,
  });
  paintWith(sample, brand.accentColor);
  const addLink = () => {
    ownLinks.push(['', '']);
    redraw();
  };
  const view = () =>
    html`${pageHead(t.brand.title, t.brand.intro, html`<a class="button" href="/" target="_blank">${t.viewInShop}</a>`)}
      ${setUpTabs()}
      <form class="card fields" novalidate @submit=${form.submit}>
        ${form.field('name', t.brand.name, { value: brand.name })}
        ${form.field('languages', t.brand.languages, { value: brand.languages.join(' '), choices: Object.entries(t.brand.languageChoices), hint: t.brand.languagesHint })}
        ${logo.view(form)}
        <div
          class="pair wide"
          @input=${(/** @type {{target: HTMLInputElement}} */ event) => paintWith(sample, event.target.value)}
        >
          ${form.field('accentColor', t.brand.accent, { type: 'color', value: brand.accentColor ?? OWN_ACCENT, hint: t.brand.accentHint })}
          <p class="sample-button">${sample}</p>
        </div>
        <div class="wide">
          <h2>${t.brand.links}</h2>
          <p class="hint">${t.brand.linksHint}</p>
        </div>
        ${usualLinks.map(([kind, label]) => form.field(kind, label, { value: brand.links[kind], keyboard: 'url' }))}
        ${ownLinks.map(
          ([label, url], i) =>
            html`${form.field(`label-${i}`, t.brand.linkLabel(i + 1), { value: label })}
            ${form.field(`link-${i}`, t.brand.linkAddress(i + 1), { value: url, keyboard: 'url' })}`,
        )}
        <div class="wide">
          <button type="button" class="button" aria-disabled=${ownLinks.length >= MOST_OWN_LINKS} @click=${addLink}>
            ${icon('plus')}${t.brand.addLink}
          </button>
        </div>
        ${form.buttons(t.save)}
      </form>`;
  return { title: t.brand.title, view };
}

/** @param {string} typed a page's address, a mailbox or a telephone link */
function link(typed) {
  if (/^(mailto|tel):\S+$/.test(typed)) return typed;
  return /^[^\s@/:]+@[^\s@/]+$/.test(typed) ? `mailto:${typed}` : address(typed);
}

/**
 * @param {string} label
 * @param {Map<string, string | null>} links
 */
function unused(label, links) {
  if (links.get(label)) throw new Mistake(t.brand.labelTwice);
  return label;
}
