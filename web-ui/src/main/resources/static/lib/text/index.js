import { inLanguage } from '../language.js';
import { en } from './en.js';
import { zh } from './zh.js';

/** The words that the storefront and the console share. */
export const common = inLanguage(en, zh);
