import { addressOf } from '../api/address.js';
import { send } from '../api/http.js';
import { onceAtATime } from './controls.js';
import { html } from './render.js';

/** How long a browser is given to start reading a file that it is to save. */
const SAVE_MS = 60_000;

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_MS);
}

/**
 * Saves what a route gives. A plain link would carry no token, which a private server wants.
 * @param {string} path
 */
export async function download(path) {
  const { headers, text } = await send('GET', path);
  saveFile(headers.get('Content-Disposition')?.match(/filename="(.+?)"/)?.[1] ?? 'tablas', text);
}

/**
 * @param {string} label
 * @param {string} path
 * @param {() => unknown} [action] if there is something to ask before the download
 */
export const downloadLink = (label, path, action = () => download(path)) =>
  html('a', { href: addressOf(path), download: true, click: onceAtATime(action) }, label);
