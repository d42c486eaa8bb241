import { news } from '../api/news.js';

let subject = '';
let waiting = 0;

function show() {
  document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${subject && `${subject} · `}Tablas`;
}

/** @param {string} text what the page is about; the number of games that wait for the player goes before it */
export function setTitle(text) {
  subject = text;
  show();
}

export function countGamesInTitle() {
  news.addEventListener('inbox', (event) => {
    const { turns, challenges } = /** @type {CustomEvent} */ (event).detail;
    waiting = turns + challenges;
    show();
  });
}
