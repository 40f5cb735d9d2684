// Countries, their parts, and how each writes an address. The browser knows their names.
import { locale } from './language.js';

/** @import {Delivery} from './types.js' */

const names = new Intl.DisplayNames(locale, { type: 'region' });

const ALL =
  `AD AE AF AG AI AL AM AO AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BW BY BZ CA CC
  CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF
  GG GH GI GL GM GN GP GQ GR GT GU GW GY HK HN HR HT HU ID IE IL IM IN IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY
  KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI
  NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO
  SR SS ST SV SX SY SZ TC TD TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG US UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM
  ZW`.split(/\s+/);

/** @type {Record<string, string>} */
const PARTS = {
  AU: 'ACT Australian Capital Territory,NSW New South Wales,NT Northern Territory,QLD Queensland,SA South Australia,TAS Tasmania,VIC Victoria,WA Western Australia',
  CA: 'AB Alberta,BC British Columbia,MB Manitoba,NB New Brunswick,NL Newfoundland and Labrador,NT Northwest Territories,NS Nova Scotia,NU Nunavut,ON Ontario,PE Prince Edward Island,QC Quebec,SK Saskatchewan,YT Yukon',
  US: 'AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,WY Wyoming,AA Armed Forces Americas,AE Armed Forces Europe,AP Armed Forces Pacific',
};

/**
 * Where a postal code is needed, its shape and an example. Anywhere else it may be left out.
 * @type {[countries: string, shape: RegExp, example: string][]}
 */
const POSTAL_CODES = [
  ['US', /^\d{5}(-?\d{4})?$/, '94103'],
  ['CA', /^[A-Z]\d[A-Z] ?\d[A-Z]\d$/, 'K1A 0B1'],
  ['GB', /^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$/, 'SW1A 1AA'],
  ['NL', /^\d{4} ?[A-Z]{2}$/, '1012 AB'],
  ['JP', /^\d{3}-?\d{4}$/, '100-0001'],
  ['BR', /^\d{5}-?\d{3}$/, '01310-100'],
  ['PL', /^\d{2}-?\d{3}$/, '00-001'],
  ['PT', /^\d{4}-?\d{3}$/, '1000-001'],
  ['SE CZ SK GR', /^\d{3} ?\d{2}$/, '111 22'],
  ['AT AU BE CH DK HU NO NZ ZA', /^\d{4}$/, '2000'],
  ['DE ES FI FR IT KR MX MY TH', /^\d{5}$/, '10115'],
  ['IN SG', /^\d{3} ?\d{3}$/, '110001'],
];

/** These need a state or a province, though the form has no list of them. */
const WITH_REGION = ['BR', 'CN', 'IN', 'JP', 'KR', 'MX', 'MY'];
const LARGEST_FIRST = ['CN', 'JP', 'KR', 'TW'];
const CODE_BEFORE_CITY = 'AT BE CH CZ DE DK ES FI FR GR IT LU NL NO PL PT SE SK'.split(' ');

/** @param {string} code */
export const countryName = (code) => names.of(code) ?? code;

/**
 * @param {string[]} codes
 * @returns {[string, string][]} each with its name, in the order of the names
 */
export const byName = (codes) =>
  codes
    .map((code) => /** @type {[string, string]} */ ([code, countryName(code)]))
    .sort((a, b) => a[1].localeCompare(b[1], locale));

export const allCountries = () => byName(ALL);

/**
 * @param {string} country
 * @returns {[code: string, name: string][]} none, if there is no list of them
 */
export const partsOf = (country) =>
  PARTS[country]?.split(',').map((part) => [part.slice(0, part.indexOf(' ')), part.slice(part.indexOf(' ') + 1)]) ?? [];

/** @param {string} region a zone's, such as GB or US-CA */
export function regionName(region) {
  const [country, part] = region.split('-');
  return part ? `${new Map(partsOf(country)).get(part) ?? part} (${countryName(country)})` : countryName(country);
}

/** @param {string} country */
export function customsOf(country) {
  const [, shape, example] = POSTAL_CODES.find(([countries]) => countries.split(' ').includes(country)) ?? [];
  return {
    postalCode: shape && example ? { shape, example } : undefined,
    hasRegion: country in PARTS || WITH_REGION.includes(country),
    largestFirst: LARGEST_FIRST.includes(country),
    codeBeforeCity: CODE_BEFORE_CITY.includes(country),
  };
}

/** @param {Delivery} delivery the lines of a label */
export function addressLines({ name, line1, line2, city, region, postalCode, country }) {
  const { largestFirst, codeBeforeCity } = customsOf(country);
  const words = (/** @type {(string | undefined)[]} */ ...parts) => parts.filter(Boolean).join(' ');
  const lines = largestFirst
    ? [name, words(postalCode, region, city), line1, line2]
    : [name, line1, line2, codeBeforeCity ? words(postalCode, city, region) : words(city, region, postalCode)];
  return [...lines, countryName(country)].filter(Boolean);
}
