import { isRefusal } from '../api/http.js';
import { signUpFields } from '../player/sign-up.js';
import { t } from '../text/messages.js';
import { bound, checkbox, field, fileButton, form } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { afterRedraw, html } from '../ui/render.js';
import { goToImported, importGame } from './import.js';

/**
 * The server decodes a file's bytes. The browser does so only to offer a refused one for mending.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
const readText = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} line from 1
 */
function selectLine(box, line) {
  const lines = box.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? '').length);
  box.scrollTo(0, ((line - 0.5) / lines.length) * box.scrollHeight - box.clientHeight / 2);
}

/** @typedef {{message: string, line?: number | null, quoted?: string, isInBox: boolean}} SheetRefusal */

/** @param {SheetRefusal} refusal */
const refusalView = ({ message, line, quoted, isInBox }) =>
  html(
    'div',
    { class: 'error', mounted: (element) => element.scrollIntoView({ block: 'nearest' }) },
    line ? html('p', {}, html('b', {}, t('sheet_line', { line })), ' ', html('code', {}, quoted)) : null,
    html('p', {}, message),
    !isInBox && html('p', {}, t('sheet_mend_elsewhere')),
  );

/**
 * Takes a score sheet that is typed, pasted or chosen, and shows a refusal at its line.
 * @param {File} [chosen] one to read at once
 */
export async function openSheetReader(chosen) {
  const typed = { text: '', isListed: false };
  /** @type {SheetRefusal | null} */
  let refusal = null;

  /** @param {Blob} sheet */
  async function read(sheet) {
    refusal = null;
    try {
      await goToImported(
        await importGame(sheet, { format: 'text', visibility: typed.isListed ? 'public' : null }),
      );
    } catch (error) {
      if (!isRefusal(error, 'invalid_sheet')) throw error;
      const [text, { line }] = [await readText(sheet), error.body];
      // Sent again from the box, a name with a letter that could not be decoded would be stored damaged.
      const isInBox = !(sheet instanceof File) || !text.includes('\uFFFD');
      if (sheet instanceof File && isInBox) typed.text = text;
      refusal = { message: error.message, line, quoted: text.split(/\r\n?|\n/)[(line ?? 0) - 1], isInBox };
      afterRedraw(() => {
        const box = dialog.element?.querySelector('textarea');
        if (box && line && isInBox) selectLine(box, line);
      });
    }
  }

  const example = t('sheet_example');
  const dialog = openDialog(t('read_sheet'), () =>
    form(
      'stack',
      () => read(new Blob([typed.text])),
      signUpFields(),
      field(
        t('sheet_contents'),
        html('textarea', {
          rows: 9,
          wrap: 'off',
          required: true,
          spellcheck: 'false',
          placeholder: example,
          ...bound(typed, 'text'),
        }),
      ),
      html('div', { role: 'alert' }, refusal && refusalView(refusal)),
      checkbox(t('sheet_listed'), typed.isListed, (checked) => (typed.isListed = checked)),
      html(
        'div',
        { class: 'row' },
        html('button', { class: 'primary' }, t('sheet_read')),
        fileButton(t('sheet_choose'), '.txt,text/plain', read),
      ),
    ),
  );
  if (chosen) await read(chosen);
}
