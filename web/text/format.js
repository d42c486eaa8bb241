// Lists, numbers, lengths of time and dates, all from Intl.
import { DATE_LOCALE, LOCALE } from './language.js';

/** @param {Intl.ListFormatOptions} options */
function listFormatter(options) {
  const format = new Intl.ListFormat(LOCALE, options);
  return (/** @type {(string | number)[]} */ items) => format.format(items.map(String));
}

export const andList = listFormatter({ type: 'conjunction' });
export const commaList = listFormatter({ type: 'unit' });
const spaceList = listFormatter({ type: 'unit', style: 'narrow' });

/** @param {(string | false | null | undefined)[]} sentences whole ones, of which the missing are skipped */
export const paragraph = (...sentences) => sentences.filter(Boolean).join(' ');

/**
 * @param {number} value
 * @param {number} digits after the decimal point
 * @param {'percent'} [style]
 */
export const decimal = (value, digits, style) =>
  value.toLocaleString(LOCALE, {
    style,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

/** @param {number} value */
export const shortDecimal = (value) => value.toLocaleString(LOCALE, { maximumFractionDigits: 2 });

/** @param {number} share by default, a small one gets a decimal */
export const percent = (share, digits = share > 0 && share < 0.0995 ? 1 : 0) =>
  decimal(share, digits, 'percent');

/**
 * A length of time, in its largest unit and the next. It is rounded down, since it may be a deadline.
 * @param {number} seconds
 * @param {'long' | 'narrow'} [unitDisplay]
 */
export function duration(seconds, unitDisplay = 'long') {
  const parts = Object.entries({
    day: Math.floor(seconds / 86400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds < 120 ? Math.floor(seconds) % 60 : 0,
  });
  const largest = parts.findIndex(([, count]) => count > 0);
  const shown =
    largest < 0 ? parts.slice(-1) : parts.slice(largest, largest + 2).filter(([, count]) => count > 0);
  return spaceList(
    shown.map(([unit, count]) => count.toLocaleString(LOCALE, { style: 'unit', unit, unitDisplay })),
  );
}

/** @param {Intl.DateTimeFormatOptions} options */
function dateFormatter(options) {
  const format = new Intl.DateTimeFormat(DATE_LOCALE, options);
  return (/** @type {string} */ time) => format.format(new Date(time));
}

/** For a date without a time, which no time zone may shift. */
export const calendarDate = dateFormatter({ dateStyle: 'medium', timeZone: 'UTC' });
export const localDate = dateFormatter({ dateStyle: 'medium' });
export const dayAndMonth = dateFormatter({ day: 'numeric', month: 'short' });
export const dateAndTime = dateFormatter({ dateStyle: 'medium', timeStyle: 'short' });
