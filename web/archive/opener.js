import { loadRuleset } from '../api/games.js';
import { checkRecord } from '../record/check.js';
import { button, fileButton, openDialog } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import { messageOf } from '../ui/notices.js';
import { openSheetReader } from './sheet.js';
import { storeAndOpen } from './store.js';

/**
 * @param {File} file
 * @returns {Promise<GameEvent[] | null>} null for anything but a plain archive; the server reads more forms
 */
async function eventsIn(file) {
  try {
    const { format_version, events } = JSON.parse(await file.text());
    return format_version === 1 && events.every((/** @type {GameEvent} */ event) => event.type)
      ? events
      : null;
  } catch {
    return null;
  }
}

/**
 * @param {GameEvent[]} events
 * @returns {Promise<import('../record/check.js').Finding | null>} null if they are of no game that is known here
 */
async function checkHere(events) {
  const [created] = events;
  if (created?.type !== 'game_created') return null;
  const ruleset = await loadRuleset(encodeURIComponent(created.ruleset), created.options).catch(() => null);
  return ruleset && checkRecord(events, ruleset);
}

/**
 * Checks an archive here before the server audits and keeps it.
 * @param {File} file
 */
async function openArchive(file) {
  const events = await eventsIn(file);
  if (!events && /\.txt$/i.test(file.name)) return openSheetReader(file);
  const finding = events && (await checkHere(events));
  if (finding?.verdict === 'broken') throw new Error(finding.sentence);
  await storeAndOpen(file);
}

/** @param {unknown} error */
const explain = (error) =>
  openDialog('This archive was not opened', html('p', { class: 'finding broken' }, messageOf(error)));

export const openers = () =>
  html(
    'div',
    { class: 'row' },
    fileButton('Open an archive file', '.json,.txt', (file) => openArchive(file).catch(explain)),
    button('Read a score sheet', () => openSheetReader()),
  );
