// The language of this page. Choosing another loads the page again.
import { readStored } from '../api/storage.js';

/* global BUILT_LANGUAGES */
/** @type {string[]} English, and each catalogue that the build has found */
// @ts-expect-error -- the build defines it
export const LANGUAGES = BUILT_LANGUAGES.split('+');

/** @param {string} tag such as "nl-BE" */
const languageOf = (tag) => tag.toLowerCase().split('-')[0];

export const LANGUAGE =
  [readStored('language'), ...navigator.languages.map(languageOf)].find((code) => LANGUAGES.includes(code)) ??
  'en';

/** For lists and numbers, which stand inside sentences. The English is British. */
export const LOCALE = LANGUAGE === 'en' ? 'en-GB' : LANGUAGE;

/** For dates: the browser's own region, if it has one for this language. */
export const DATE_LOCALE = navigator.languages.find((tag) => languageOf(tag) === LANGUAGE) ?? LOCALE;
