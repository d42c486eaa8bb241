import { field } from './controls.js';
import { html } from './dom.js';

const LONGEST = 80;

/** @param {string | null} [value] */
export const detailInput = (value) =>
  html('input', { value, maxlength: LONGEST, autocomplete: 'off', dir: 'auto' });

/** @param {HTMLInputElement} input */
export const textIn = (input) => input.value.trim() || null;

/**
 * A game's title, place and date.
 * @param {Partial<Details>} details
 */
export function occasionFields(details) {
  const title = detailInput(details.title);
  const place = detailInput(details.place);
  const date = html('input', { type: 'date', value: details.date, max: '9999-12-31' });
  return {
    elements: [field('Title', title), field('Place', place), field('Date', date)],
    read: () => ({ title: textIn(title), place: textIn(place), date: textIn(date) }),
  };
}

/**
 * A name for each seat.
 * @param {import('./dom.js').Child[][]} labels
 * @param {Details['names']} [names]
 */
export function nameFields(labels, names) {
  const inputs = labels.map((_, seat) => detailInput(names?.[seat]));
  return {
    elements: inputs.map((input, seat) => field(labels[seat], input)),
    read: () => ({ names: inputs.map(textIn) }),
  };
}
