// Every sentence comes from the catalogue, messages/. Only the language in use is fetched.
import { LANGUAGE, LOCALE } from './language.js';

/** @import {Child} from '../ui/render.js' */

export const CATALOGUE_URL = new URL(`messages/${LANGUAGE}.js`, import.meta.url).href;

const numbers = new Intl.NumberFormat(LOCALE);

/** @type {{entries: Record<string, string[]>, pluralForm: (count: number) => number}} */
let catalogue;

/** No sentence can be looked up before this is done, so none is at a module's top level. */
export async function loadMessages() {
  catalogue = await import(CATALOGUE_URL);
  document.documentElement.lang = LANGUAGE;
}

/** @param {string} id such as one made from a value that a newer server may send */
export const hasMessage = (id) => Object.hasOwn(catalogue.entries, id);

/**
 * A sentence with elements in its {places}. The argument `count` chooses between singular and plural.
 * @param {string} id
 * @param {Record<string, Child>} args
 * @returns {Child[]}
 */
export function rich(id, args) {
  const forms = catalogue.entries[id];
  const text = forms[catalogue.pluralForm(Number(args.count))] ?? forms[0];
  return text.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 ? args[part] : part;
    return typeof value === 'number' ? numbers.format(value) : value;
  });
}

/**
 * A sentence as text.
 * @param {string} id
 * @param {Record<string, string | number | null | undefined>} [args]
 */
export const t = (id, args = {}) => rich(id, args).join('');
