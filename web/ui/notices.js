import { connection } from '../api/connection.js';
import { keep, recall } from '../api/storage.js';
import { byId, fill, html } from './dom.js';

const TOAST_MS = 7000;
/** A connection that is back within this time is not worth an alarm. */
const BLIP_MS = 700;
const ANNOUNCEMENTS_KEPT = 12;

/**
 * Says something to screen readers only.
 * @param {string} sentence
 */
export function announce(sentence) {
  const region = byId('announcer');
  region.append(html('p', {}, sentence));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Inside the open dialog, which would hide anything else, or at the foot of the page.
 * @param {HTMLElement} notice
 */
function toast(notice) {
  fill([...document.querySelectorAll('dialog[open] .alerts')].at(-1) ?? byId('toasts'), notice);
  notice.scrollIntoView({ block: 'nearest' });
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** @param {unknown} error */
export const report = (error) => toast(html('p', { class: 'notice' }, messageOf(error)));

/** A refusal is stale once something else is tried. */
export const dropRefusals = () =>
  document.querySelectorAll(':is(#toasts, .alerts) > .notice').forEach((notice) => notice.remove());

/** @param {string} sentence */
export const say = (sentence) => toast(html('p', { class: 'finding' }, sentence));

/** @param {string} sentence */
export const sayOnNextPage = (sentence) => keep('notice', sentence);

export function sayWhatWasLeft() {
  const sentence = recall('notice');
  keep('notice', null);
  if (sentence) say(sentence);
}

export function showOutages() {
  const banner = byId('connection');
  const sentence = 'Offline. What you have confirmed will be sent; anything more must wait.';
  let timer = 0;
  connection.addEventListener('lost', () => {
    timer = setTimeout(() => fill(banner, html('p', {}, sentence)), BLIP_MS);
  });
  connection.addEventListener('found', () => {
    clearTimeout(timer);
    fill(banner);
  });
}
