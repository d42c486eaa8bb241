import { stacksOf } from '../../record/ruleset.js';
import { MISSES_TO_FORFEIT, describeResult } from '../../record/sentences.js';
import { andList, orList, paragraph } from '../../text/format.js';
import { t } from '../../text/messages.js';
import { confirmFirst } from '../../ui/dialogs.js';
import { myAction, mySeatsInPlay } from '../state/state.js';

/**
 * Where a capture would leave a seat more counters in hand than free points to enter on. One taken from
 * the entry table frees its point, and so cannot tip that balance.
 * @param {Ruleset} ruleset
 * @param {Position} position
 * @param {number} seat
 * @returns {number[]} points
 */
function barataPoints({ traits, seats, dice }, position, seat) {
  if (!traits.barata) return [];
  const entry = seats[seat].track.slice(0, dice.faces);
  const own = stacksOf(position, seat);
  const free = entry.filter((point) => !own.some((stack) => stack.point === point));
  if (position.hand[seat] < free.length) return [];
  return own.filter(({ point, count }) => count === 1 && !entry.includes(point)).map(({ point }) => point);
}

/**
 * What confirming the moves that are laid out would bring about.
 * @param {GameState} state
 */
function consequence({ store, draft }) {
  const { seats } = store.ruleset;
  const { result, passes_to, dice, complete } = draft.preview;
  if (result) return paragraph(t('warning_ends_game'), describeResult(result, seats));
  if (!complete || dice.length === 0) return '';
  const args = { dice: andList(dice), count: dice.length };
  return typeof passes_to === 'number'
    ? t('warning_dice_pass', { ...args, rival: seats[passes_to].label })
    : t('warning_dice_lost', args);
}

/**
 * @param {GameState} state
 * @param {Seat} seat
 */
function barataDanger(state, { seat }) {
  const { store, draft } = state;
  const points = barataPoints(
    store.ruleset,
    myAction(state) ? draft.preview.position : store.game.position,
    seat,
  );
  if (points.length === 0 || draft.preview.result) return '';
  return points.length > 3 ? t('warning_barata_anywhere') : t('warning_barata', { points: orList(points) });
}

/** @param {Seat} seat */
const missedTurns = ({ missed }) =>
  missed > 0 && t('warning_missed_turns', { count: missed, left: MISSES_TO_FORFEIT - missed });

/**
 * What the player should know before going on; empty if nothing.
 * @param {GameState} state
 */
export function warning(state) {
  const { store, playback, draft } = state;
  const action = myAction(state);
  const own = mySeatsInPlay(store.game).find(({ seat }) => !action || seat === draft.seat);
  if (!own || !playback.atPresent) return '';
  return paragraph(action === 'move' ? consequence(state) : missedTurns(own), barataDanger(state, own));
}

/**
 * What is copied from a real board can be mistyped, and the end of a game cannot be taken back.
 * @param {GameStore} store
 * @param {Preview} preview what sending would lead to
 * @param {string} question
 * @param {() => unknown} send
 */
export function confirmIfFinal(store, { result }, question, send) {
  if (!result || store.game.dice_source !== 'manual') return send();
  const { version } = store.game;
  confirmFirst(
    question,
    paragraph(describeResult(result, store.ruleset.seats), t('final_consequence')),
    [[t('final_confirm'), send]],
    { holds: () => store.game.version === version },
  );
}
