import { isRefusal } from '../api/http.js';
import { newcomerFields } from '../player/name.js';
import { field, fileButton, form, openDialog } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { storeAndOpen } from './store.js';

const EXAMPLE =
  'Four Seasons\nSpring: Ana\nWinter: Beto\n\n1. Winter 7-5 hand/1, hand/23\n2. Spring 2-6 hand/6, hand/2';

/**
 * A file as its editor showed it, so that it can be mended here.
 * @param {Blob} file
 */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} line from 1
 * @returns {string} its text
 */
function selectLine(box, line) {
  const lines = box.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const text = lines[line - 1] ?? '';
  box.focus();
  box.setSelectionRange(start, start + text.length);
  box.scrollTo(0, ((line - 0.5) / lines.length) * box.scrollHeight - box.clientHeight / 2);
  return text;
}

/**
 * Takes a score sheet that is typed, pasted or chosen, and shows a refusal at its line.
 * @param {File} [chosen] one to read at once
 */
export async function openSheetReader(chosen) {
  const box = html('textarea', {
    rows: 9,
    wrap: 'off',
    required: true,
    spellcheck: 'false',
    placeholder: EXAMPLE,
  });
  const listed = html('input', { type: 'checkbox' });
  const refusal = html('div', { role: 'alert' });

  /** @param {Blob} sheet */
  async function read(sheet) {
    fill(refusal);
    try {
      await storeAndOpen(sheet, { format: 'text', visibility: listed.checked ? 'public' : null });
    } catch (error) {
      if (!isRefusal(error, 'invalid_sheet')) throw error;
      if (sheet instanceof File) box.value = await textOf(sheet);
      const { line } = error.body;
      const quoted = line
        ? html('p', {}, html('b', {}, `Line ${line}: `), html('code', {}, selectLine(box, line)))
        : null;
      fill(refusal, html('div', { class: 'notice' }, quoted, html('p', {}, error.message)));
      refusal.scrollIntoView({ block: 'nearest' });
    }
  }

  openDialog(
    'Read a score sheet',
    form(
      'stack',
      () => read(new Blob([box.value])),
      newcomerFields(),
      field('The game’s name, who sat where, and a line for each turn', box),
      refusal,
      html('label', { class: 'check' }, listed, 'List it in the public archive'),
      html(
        'div',
        { class: 'row' },
        html('button', { class: 'primary' }, 'Read it'),
        fileButton('Choose a file', '.txt,text/plain', read),
      ),
    ),
  );
  if (chosen) await read(chosen);
}
