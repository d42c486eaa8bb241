import { svg } from '../ui/render.js';

/** @type {Record<string, string>} The astronomers' signs, as strokes. */
const PLANET_SIGNS = {
  Saturn: 'M-7-20V9M-14-12H1M-7-1C0-9 12-6 9 4 7 10 2 14 8 20',
  Jupiter: 'M-14-10C-12-21 3-20 0-8-2-1-8 5-13 9H16M8-14V20',
  Mars: 'M-16 5a11 11 0 1 0 22 0a11 11 0 1 0-22 0M3-3 15-15M4-15H15V-4',
  Sun: 'M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  Venus: 'M-11-9a11 11 0 1 0 22 0a11 11 0 1 0-22 0M0 2V21M-8 12H8',
  Mercury: 'M-8-3a8 8 0 1 0 16 0a8 8 0 1 0-16 0M-9-20a9 9 0 0 0 18 0M0 5V21M-7 13H7',
  Moon: 'M-11-16A18 18 0 1 1-11 16A16.6 16.6 0 0 0-11-16z',
};

/** What "many-coloured" is painted with. */
export const MANY_COLOURS = ['many-coloured', 'yellow', 'red', 'white', 'green', 'violet'];

/** @param {Side} side */
export const isMulticoloured = ({ colour }) => colour === MANY_COLOURS[0];

/**
 * What tells a seat apart without its colour: a planet's sign, or the season's emblem from the page.
 * @param {Side} side
 */
export const emblem = ({ label, colour }) =>
  Object.hasOwn(PLANET_SIGNS, label)
    ? svg('path', { class: 'planet', d: PLANET_SIGNS[label] })
    : svg('use', { href: `#emblem-${colour}` });
