import { addressOf } from '../api/address.js';
import { exchange } from '../api/http.js';
import { fill, html } from './dom.js';
import { dropRefusals, messageOf, report } from './notices.js';
import { tapShield } from './taps.js';

/** @import {Attributes, Child} from './dom.js' */

/** How long a browser is given to start reading a file that it is to save. */
const SAVE_MS = 60_000;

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
    dropRefusals();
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
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} action
 */
export function fileButton(label, accept, action) {
  const read = async () => {
    const [file] = picker.files ?? [];
    try {
      if (file) await action(file);
    } finally {
      picker.value = '';
    }
  };
  const picker = html('input', { type: 'file', accept, hidden: true, change: onceAtATime(read) });
  return html(
    'span',
    {},
    button(label, () => picker.click()),
    picker,
  );
}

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
 * @param {string[][]} choices each a value and its label
 * @param {string} [chosen]
 */
export const optionsOf = (choices, chosen) =>
  choices.map(([value, label]) => html('option', { value, selected: value === chosen }, label));

/**
 * @param {string[][]} choices
 * @param {string} [chosen]
 */
export const select = (choices, chosen) => html('select', {}, ...optionsOf(choices, chosen));

/**
 * Choices under a heading, to add to a `select`.
 * @param {string} label
 * @param {string[][]} choices
 */
export const choiceGroup = (label, choices) => html('optgroup', { label }, ...optionsOf(choices));

/**
 * A part of a page that has to ask the server first, and says so in its place if it is refused.
 * @param {() => Promise<Child[]>} draw
 */
export function loaded(draw) {
  const element = html('div', { class: 'stack' });
  const reload = () =>
    draw().then(
      (children) => fill(element, ...children),
      (error) => fill(element, html('p', { class: 'notice' }, messageOf(error))),
    );
  reload();
  return { element, reload };
}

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
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_MS);
}

/**
 * Saves what a route gives. A plain link would carry no token, which a private server wants.
 * @param {string} path
 */
export async function download(path) {
  const { headers, text } = await exchange('GET', path);
  saveFile(headers.get('Content-Disposition')?.match(/filename="(.+?)"/)?.[1] ?? 'tablas', text);
}

/**
 * @param {string} label
 * @param {string} path
 * @param {() => unknown} [action] if there is something to say before the download
 */
export const downloadLink = (label, path, action = () => download(path)) =>
  html('a', { href: addressOf(path), download: true, click: onceAtATime(action) }, label);

/**
 * Goes to another page. It resolves only if this one is come back to, so that the control which awaits
 * it stays busy while the next page loads.
 * @param {string} address
 */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener('pageshow', resolve, { once: true }));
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
    tapShield(),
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
  return dialog;
}
