// The fields for a game's title, place, date and names.
import { seatIcon } from '../board/pieces.js';
import { sideName } from '../record/names.js';
import { t } from '../text/messages.js';
import { bound, field } from './controls.js';
import { html } from './render.js';

/** @typedef {{title: string, place: string, date: string, names: string[]}} DetailsForm */

const LONGEST = 80;

/**
 * @param {Partial<Details>} details
 * @returns {DetailsForm}
 */
export const detailsForm = ({ title, place, date, names }) => ({
  title: title ?? '',
  place: place ?? '',
  date: date ?? '',
  names: names?.map((name) => name ?? '') ?? [],
});

/** @param {import('./render.js').Attributes} attributes */
export const detailInput = (attributes) =>
  html('input', { maxlength: LONGEST, autocomplete: 'off', dir: 'auto', ...attributes });

/** @param {DetailsForm} form */
export const occasionFields = (form) => [
  field(t('title'), detailInput(bound(form, 'title'))),
  field(t('place'), detailInput(bound(form, 'place'))),
  field(t('date'), html('input', { type: 'date', max: '9999-12-31', ...bound(form, 'date') })),
];

/**
 * @param {DetailsForm} form
 * @param {Side[]} sides
 */
export const nameFields = (form, sides) =>
  sides.map((side) => field([seatIcon(side), sideName(side)], detailInput(bound(form.names, side.seat))));

/**
 * @param {DetailsForm} form
 * @param {Side[]} [sides] without them, the names are left out
 */
export function readDetails({ title, place, date, names }, sides) {
  const trimmed = (text = '') => text.trim() || null;
  return {
    title: trimmed(title),
    place: trimmed(place),
    date: trimmed(date),
    names: sides?.map(({ seat }) => trimmed(names[seat])),
  };
}

/** By this browser's clock and time zone. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
