// Every sentence comes from the catalogue, messages/web/. Only the language in use is fetched.

/** @import {Child} from '../ui/render.js' */

const LANGUAGE = 'en';
/** For plurals, lists and numbers, which stand inside sentences. */
export const LOCALE = 'en-GB';

const plurals = new Intl.PluralRules(LOCALE);
const numbers = new Intl.NumberFormat(LOCALE);

/** @type {Record<string, string | [one: string, other: string]>} */
let catalogue = {};

/** No sentence can be looked up before this is done, so none is at a module's top level. */
export async function loadMessages() {
  catalogue = await (await fetch(new URL(`messages/${LANGUAGE}.json`, import.meta.url))).json();
}

/** @param {string} id such as one made from a value that a newer server may send */
export const hasMessage = (id) => Object.hasOwn(catalogue, id);

/**
 * A sentence with elements in its {places}. The argument `count` chooses between singular and plural.
 * @param {string} id
 * @param {Record<string, Child>} args
 * @returns {Child[]}
 */
export function rich(id, args) {
  const entry = catalogue[id];
  const text =
    typeof entry === 'string' ? entry : entry[plurals.select(Number(args.count)) === 'one' ? 0 : 1];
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
