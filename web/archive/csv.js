import { withQuery } from '../api/address.js';
import { LARGEST_PAGE, exchange } from '../api/http.js';
import { saveFile } from '../ui/controls.js';

/** Without it, a spreadsheet takes UTF-8 for the system's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

/**
 * Saves all the pages of a list as one file, with one header.
 * @param {string} name
 * @param {string} path
 * @param {Record<string, unknown>} filters
 */
export async function downloadCsv(name, path, filters) {
  let csv = '';
  let cursor = null;
  do {
    const query = { ...filters, format: 'csv', limit: LARGEST_PAGE, cursor };
    const { headers, text } = await exchange('GET', withQuery(path, query));
    csv += cursor ? text.slice(text.indexOf('\n') + 1) : text;
    const next = headers.get('Link')?.match(/<(.*?)>/)?.[1];
    cursor = next && new URL(next, location.href).searchParams.get('cursor');
  } while (cursor);
  saveFile(name, csv.startsWith(BYTE_ORDER_MARK) ? csv : BYTE_ORDER_MARK + csv);
}
