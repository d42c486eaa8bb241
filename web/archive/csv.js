import { ROOT, addressOf, withQuery } from '../api/address.js';
import { LARGEST_PAGE, send } from '../api/http.js';
import { saveFile } from '../ui/download.js';

/** Without it, a spreadsheet takes UTF-8 for the system's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Where a comma is the decimal sign, spreadsheets expect semicolons between cells. */
const separator = () => ((0.5).toLocaleString(navigator.language).includes(',') ? ';' : ',');

/**
 * @param {string} path of one page, as the server knows it
 * @param {Headers} headers of that page
 * @returns {string | null} the path of the next
 */
function nextPage(path, headers) {
  const reference = headers.get('Link')?.match(/<([^>]*)>; *rel="?next/)?.[1];
  if (!reference) return null;
  const { pathname, search } = new URL(reference, location.origin + addressOf(path));
  return pathname.slice(ROOT.length - 1) + search;
}

/**
 * Saves all the pages of a list as one file, with one header.
 * @param {string} name
 * @param {string} route
 * @param {Record<string, unknown>} [filters] of a route that has pages
 */
export async function downloadCsv(name, route, filters) {
  let csv = '';
  /** @type {string | null} */
  let path = withQuery(route, {
    ...filters,
    format: 'csv',
    separator: separator(),
    limit: filters && LARGEST_PAGE,
  });
  while (path) {
    const { headers, text } = await send('GET', path);
    csv += csv ? text.slice(text.indexOf('\n') + 1) : text;
    path = nextPage(path, headers);
  }
  saveFile(name, BYTE_ORDER_MARK + csv);
}
