import { inLanguage } from './language.js';

/** @param {{options?: Record<string, string>}} product such as "Size: 9, Colour: Moss"; empty if it has none */
export const optionsOf = ({ options = {} }) =>
  Object.entries(options)
    .map((option) => option.join(inLanguage(': ', '：')))
    .join(inLanguage(', ', '，'));

/** @param {{name: string, options?: Record<string, string>}} product its name, in a form that tells it from its siblings */
export function fullName(product) {
  const options = optionsOf(product);
  return options ? product.name + inLanguage(` (${options})`, ` · ${options}`) : product.name;
}
