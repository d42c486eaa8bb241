import { isMyTurn, mySeats } from '../api/games.js';
import { range } from '../board/geometry.js';
import { diceThrown } from '../record/course.js';
import { spend } from '../record/frames.js';
import { hadBetter } from './review/review.js';

/**
 * The state behind the game page. Each part sends `change`.
 * @typedef {object} Sitting
 * @property {import('./table.js').Table} table
 * @property {import('./playback.js').Playback} playback
 * @property {import('./draft.js').Draft} draft
 * @property {import('./review/review.js').Review} review
 */

/**
 * What this browser's player is being asked to do, if anything.
 * @param {Sitting} sitting
 */
export function myAction({ table, playback }) {
  return playback.atPresent && isMyTurn(table.game) ? table.game.turn?.action : undefined;
}

/**
 * The server gives no hint or analysis while people play each other, so none is offered then.
 * @param {Game} game
 */
export function botMayHelp({ status, seats }) {
  const people = seats.filter((seat) => seat.player && seat.status === 'playing');
  return status !== 'active' || new Set(people.map(({ player }) => player?.id)).size <= 1;
}

/**
 * Whether the game's end is on view.
 * @param {Sitting} sitting
 */
export const showsResult = ({ table, playback }) =>
  table.game.result !== null && playback.mode === 'live' && playback.cursor === table.game.version;

/**
 * The status that the page is laid out for. A game's end rearranges nothing until it has been on view.
 * @param {Sitting} sitting
 */
export const shownStatus = ({ table, playback }) =>
  table.game.result && !playback.hasShownResult ? 'active' : table.game.status;

/**
 * The seat from which the board is seen: one's own, or for a spectator or a scorekeeper the one in play.
 * @param {Sitting} sitting
 * @param {number | null} inPlay
 */
export function viewpoint({ table }, inPlay) {
  const mine = mySeats(table.game);
  return mine.length === 1 ? mine[0].seat : inPlay;
}

/**
 * What the board shows: a moment of the log, or the present with the player's draft laid over it.
 * @param {Sitting} sitting
 * @returns {import('../record/frames.js').Frame & import('../board/marks.js').Marks}
 */
export function sceneOf(sitting) {
  const { table, playback, draft, review } = sitting;
  const { turn } = table.game;
  const { event } = playback;
  const reviewed = playback.mode === 'live' ? undefined : review.turnAt(event.seq);
  const scene = {
    ...table.frames[playback.cursor],
    offer: null,
    lastMove: event.type === 'moved' ? event : null,
    advice: reviewed && hadBetter(reviewed) ? { seat: reviewed.seat, moves: reviewed.best } : null,
  };
  if (!playback.atPresent || !turn) return scene;

  const { seat } = turn;
  if (turn.action === 'roll') {
    const { fixed_die } = table.ruleset.traits;
    const thrown = range(diceThrown(table.ruleset)).map((index) => draft.thrown[index] ?? 0);
    const values = fixed_die ? [...thrown, fixed_die] : thrown;
    return { ...scene, seat, dice: values.map((value) => ({ value, spent: false })) };
  }
  if (myAction(sitting) !== 'move') return { ...scene, seat };

  const { sources, selected, choices, barred, moves, view, hinted } = draft;
  return {
    ...scene,
    seat,
    position: view.position,
    dice: moves.map(({ die }) => die).reduce(spend, scene.dice),
    offer: { seat, sources, selected, moves: choices, barred },
    lastMove: view.complete && !hinted ? (moves.at(-1) ?? null) : null,
    advice: hinted ? { seat, moves } : null,
  };
}
