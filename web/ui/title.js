/** @param {string} subject of the page */
export function setTitle(subject) {
  document.title = `${subject} · Tablas`;
}
