import { fill, html } from './dom.js';
import { report } from './notices.js';

/** @import {Attributes, Child} from './dom.js' */

/**
 * A listener that ignores a second tap while the first is under way, and reports a failure.
 * @param {() => unknown} action
 */
function onceAtATime(action) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {Element} */ (event.currentTarget);
    if (control.classList.contains('working') || control.getAttribute('aria-disabled') === 'true') return;
    control.classList.add('working');
    try {
      await action();
    } catch (error) {
      report(error);
    } finally {
      control.classList.remove('working');
    }
  };
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export const button = (label, action, attributes = {}) =>
  html('button', { type: 'button', click: onceAtATime(action), ...attributes }, ...[label].flat());

/**
 * Unlike `disabled`, this lets the control keep the keyboard's focus.
 * @param {Element} control
 * @param {boolean} enabled
 */
export const enable = (control, enabled) => control.setAttribute('aria-disabled', String(!enabled));

/**
 * @param {string} className
 * @param {() => unknown} action
 * @param {...Child} children
 */
export const form = (className, action, ...children) =>
  html('form', { class: className, submit: onceAtATime(action) }, ...children);

/**
 * @param {Child | Child[]} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  html('label', { class: 'field' }, html('span', {}, ...[label].flat()), control);

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 */
export const select = (choices, chosen) =>
  html(
    'select',
    {},
    ...choices.map(([value, label]) => html('option', { value, selected: value === chosen }, label)),
  );

/**
 * A link to pass on. The clipboard is missing on plain HTTP, so it is also shown, ready to copy by hand.
 * @param {string} label
 * @param {string} url
 */
export function shareableLink(label, url) {
  const input = html('input', { readonly: true, value: url });
  input.addEventListener('focus', () => input.select());
  const outcome = html('span', { role: 'status', class: 'quiet' });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      fill(outcome, 'Copied.');
    } catch {
      input.focus();
      fill(outcome, 'The link is selected: copy it from there.');
    }
  };
  return html(
    'div',
    {},
    html('div', { class: 'inline' }, field(label, input), button('Copy', copy)),
    outcome,
  );
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = html(
    'dialog',
    { 'aria-label': title },
    html(
      'div',
      { class: 'dialog-head' },
      html('h2', {}, title),
      button('×', () => dialog.close(), { class: 'close', 'aria-label': 'Close' }),
    ),
    html('div', { class: 'stack' }, ...children),
    html('div', { class: 'alerts', role: 'alert' }),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} consequence
 * @param {[label: string, action: () => unknown][]} choices
 */
export function confirmFirst(title, consequence, choices) {
  const buttons = choices.map(([label, action]) =>
    button(label, () => Promise.resolve(action()).then(() => dialog.close()), { class: 'primary' }),
  );
  const dialog = openDialog(
    title,
    html('p', {}, consequence),
    html(
      'div',
      { class: 'row' },
      ...buttons,
      button('Not now', () => dialog.close()),
    ),
  );
}
