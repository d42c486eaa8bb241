import { isMyTurn } from '../api/games.js';
import { range } from '../board/geometry.js';
import { spend } from '../record/frames.js';

/**
 * The three pieces of state behind the game page.
 * @typedef {object} Sitting
 * @property {import('./table.js').Table} table
 * @property {import('./playback.js').Playback} playback
 * @property {import('./draft.js').Draft} draft
 */

/** @param {import('./table.js').Table} table */
export const diceCount = ({ game, ruleset }) => Number(game.options.dice ?? ruleset.dice.count);

/**
 * What this browser's player is being asked to do, if anything.
 * @param {Sitting} sitting
 */
export function myAction({ table, playback }) {
  return playback.atPresent && isMyTurn(table.game) ? table.game.turn?.action : undefined;
}

/**
 * Whether the game's end is on view.
 * @param {Sitting} sitting
 */
export const showsResult = ({ table, playback }) =>
  table.game.result !== null && playback.mode === 'live' && playback.cursor === table.game.version;

/**
 * What the board shows: a moment of the log, or the present with the player's draft laid over it.
 * @param {Sitting} sitting
 * @returns {import('../record/frames.js').Frame & {offer: import('../board/targets.js').Offer | null, lastMove: Move | null}}
 */
export function sceneOf(sitting) {
  const { table, playback, draft } = sitting;
  const { turn } = table.game;
  const event = table.events[playback.cursor - 1];
  const scene = {
    ...table.frames[playback.cursor],
    offer: null,
    lastMove: event.type === 'moved' ? event : null,
  };
  if (!playback.atPresent || !turn) return scene;

  const { seat } = turn;
  if (turn.action === 'roll')
    return { ...scene, seat, dice: range(diceCount(table)).map(() => ({ value: 0, spent: false })) };
  if (myAction(sitting) !== 'move') return { ...scene, seat };

  const { sources, selected, choices, barred, moves, view } = draft;
  return {
    ...scene,
    seat,
    position: view.position,
    dice: moves.map(({ die }) => die).reduce(spend, scene.dice),
    offer: { seat, sources, selected, moves: choices, barred },
    lastMove: view.complete ? (moves.at(-1) ?? null) : null,
  };
}
