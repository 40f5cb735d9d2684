const CHOICE = 'stockade.language';

/** The gateway writes the shop's languages into the storefront's page. The console has both. */
const offered = (document.querySelector('meta[name=shop-languages]')?.getAttribute('content') ?? 'en zh').split(' ');
const wanted = [localStorage.getItem(CHOICE) ?? '', ...navigator.languages].map((tag) => tag.split('-')[0]);
const chinese = (wanted.find((language) => offered.includes(language)) ?? offered[0]) === 'zh';

export const hasOtherLanguage = offered.length > 1;

/** For dates and numbers. An English reader keeps their own region's order of day and month. */
export const locale = chinese ? 'zh-CN' : (navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? 'en');

document.documentElement.lang = chinese ? 'zh-Hans' : 'en';

/**
 * @template T
 * @param {T} english
 * @param {T} simplifiedChinese
 */
export const inLanguage = (english, simplifiedChinese) => (chinese ? simplifiedChinese : english);

export const otherLanguage = inLanguage({ tag: 'zh-Hans', name: '中文' }, { tag: 'en', name: 'English' });

export function switchLanguage() {
  localStorage.setItem(CHOICE, otherLanguage.tag);
  location.reload();
}

export const formatCount = new Intl.NumberFormat(locale).format;

/** With its sign, as in "+5". */
export const formatChange = new Intl.NumberFormat(locale, { signDisplay: 'exceptZero' }).format;

/**
 * One after another, leaving out those that do not apply. Chinese puts no space between them.
 * @param {(string | false | 0 | undefined)[]} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(inLanguage(' ', ''));
