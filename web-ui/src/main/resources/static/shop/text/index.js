import { inLanguage } from '../../lib/language.js';
import { en } from './en.js';
import { zh } from './zh.js';

export const t = inLanguage(en, zh);
