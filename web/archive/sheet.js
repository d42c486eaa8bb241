import { pageOf } from '../api/games.js';
import { isRefusal } from '../api/http.js';
import { readStored, writeStored } from '../api/storage.js';
import { signUpFields } from '../player/sign-up.js';
import { sideName } from '../record/names.js';
import { describeResult } from '../record/sentences.js';
import { calendarDate } from '../text/format.js';
import { t } from '../text/messages.js';
import { button, checkbox, field, fileButton, form, valued } from '../ui/controls.js';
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

/** @typedef {Game & {warnings: {line: number | null, detail: string}[], duplicate_of: string | null}} ReadSheet */

/**
 * Shows what the server has understood, before anything is stored.
 * @param {Blob} sheet
 * @param {ReadSheet} game
 */
function confirmSheet(sheet, { seats, details, result, turn, warnings, duplicate_of }) {
  let isListed = readStored('sheets-listed') === true;
  async function store() {
    const game = await importGame(sheet, { format: 'text', visibility: isListed ? 'public' : null });
    writeStored('sheet', null);
    writeStored('sheets-listed', isListed);
    await goToImported(game);
  }
  const terms = [
    [t('title'), details.title],
    [t('place'), details.place],
    [t('date'), details.date && calendarDate(details.date)],
    ...seats.map((seat) => [sideName(seat), details.names?.[seat.seat] ?? '–']),
    [t('result'), result ? describeResult(result, seats) : t('sheet_unfinished', { turn: turn?.number })],
  ].filter(([, term]) => term);
  /** @returns {Child} */
  const view = () => [
    html(
      'dl',
      { class: 'terms read-sheet' },
      terms.map(([subject, term]) => [html('dt', {}, subject), html('dd', {}, term)]),
    ),
    warnings.map(({ line, detail }) =>
      html(
        'p',
        { class: 'callout address' },
        line && [html('b', {}, t('sheet_line', { line })), ' '],
        detail,
      ),
    ),
    duplicate_of &&
      html(
        'p',
        { class: 'error' },
        t('sheet_duplicate'),
        ' ',
        html('a', { href: pageOf({ id: duplicate_of }) }, t('table_watch')),
      ),
    checkbox(t('sheet_listed'), isListed, (checked) => (isListed = checked)),
    html('p', { class: 'muted' }, t('sheet_listed_explained')),
    html(
      'div',
      { class: 'row' },
      button(duplicate_of ? t('sheet_store_again') : t('sheet_store'), store, {
        class: !duplicate_of && 'primary',
      }),
      button(t('sheet_go_back'), close),
    ),
  ];
  const { close } = openDialog(t('sheet_check'), view);
}

/**
 * Takes a score sheet that is typed, pasted or chosen, and shows a refusal at its line. What is typed is
 * kept until it has been stored.
 * @param {File} [chosen] one to read at once
 */
export async function openSheetReader(chosen) {
  let typed = readStored('sheet') ?? '';
  /** @param {string} text */
  const setTyped = (text) => writeStored('sheet', (typed = text) || null);
  /** @type {SheetRefusal | null} */
  let refusal = null;

  /** @param {Blob} sheet */
  async function read(sheet) {
    refusal = null;
    try {
      confirmSheet(sheet, await importGame(sheet, { format: 'text', dry_run: true }));
    } catch (error) {
      if (!isRefusal(error, 'invalid_sheet')) throw error;
      const [text, { line }] = [await readText(sheet), error.body];
      // Sent again from the box, a name with a letter that could not be decoded would be stored damaged.
      const isInBox = !(sheet instanceof File) || !text.includes('\uFFFD');
      if (sheet instanceof File && isInBox) setTyped(text);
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
      () => read(new Blob([typed])),
      signUpFields(),
      field(
        t('sheet_contents'),
        html('textarea', {
          rows: 9,
          wrap: 'off',
          required: true,
          spellcheck: 'false',
          placeholder: example,
          ...valued(typed, setTyped),
        }),
      ),
      html('div', { role: 'alert' }, refusal && refusalView(refusal)),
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
