import { loadRuleset, pageOf } from '../api/games.js';
import { change } from '../api/http.js';
import { me } from '../api/identity.js';
import { ensurePlayer } from '../api/player.js';
import { checkRecord } from '../record/check.js';
import { button, leaveFor, openDialog } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import { messageOf, sayOnNextPage } from '../ui/notices.js';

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
 * Checks an archive here, then has the server audit and keep it, and goes to its replay.
 * @param {File} file
 */
async function openArchive(file) {
  const events = await eventsIn(file);
  const finding = events && (await checkHere(events));
  if (finding?.verdict === 'broken') throw new Error(finding.sentence);
  const isNewcomer = !me();
  const { name } = await ensurePlayer();
  const game = await change('/v1/games/import', file);
  if (isNewcomer)
    sayOnNextPage(
      `To keep this archive in your list, this browser now has a player called ${name}. You can rename it at the top.`,
    );
  await leaveFor(pageOf(game));
}

export function archiveOpener() {
  const picker = html('input', { type: 'file', accept: '.json,application/json', hidden: true });
  picker.addEventListener('change', async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    await openArchive(file).catch((error) =>
      openDialog('This archive was not opened', html('p', { class: 'finding broken' }, messageOf(error))),
    );
    picker.value = '';
  });
  return html(
    'div',
    {},
    button('Open an archive file', () => picker.click()),
    picker,
  );
}
