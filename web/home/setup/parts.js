import { html } from '../../ui/dom.js';

/**
 * A part of a set-up form, and the settings of a new game that it gives.
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {() => Record<string, any>} read
 * @property {(settings: Record<string, any>) => void} [suit] turns off whatever the other choices rule out
 */

/**
 * @param {HTMLElement} control
 * @param {string | Node} explanation
 */
export const explained = (control, explanation) =>
  html('div', {}, control, html('p', { class: 'quiet' }, explanation));

export const tickBox = () => html('input', { type: 'checkbox' });

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export const checkbox = (label, box) => html('label', { class: 'check' }, box, label);

/**
 * @param {string} legend
 * @param {...import('../../ui/dom.js').Child} children
 */
export const group = (legend, ...children) =>
  html('fieldset', {}, html('legend', {}, legend), html('div', { class: 'pairs' }, ...children));

/** @returns {Part} */
export function visibilityPart() {
  const unlisted = tickBox();
  return {
    element: explained(checkbox('Unlisted', unlisted), 'Only people with the link can find the game.'),
    read: () => ({ visibility: unlisted.checked ? 'unlisted' : 'public' }),
  };
}
