import { mySeats } from '../api/games.js';
import { Board } from '../board/board.js';
import { drawMarks } from '../board/marks.js';
import { Targets } from '../board/targets.js';
import { Table } from './table.js';
import { moveSentence, tell } from '../record/words.js';
import { Draft } from './draft.js';
import { html } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { moveList } from './move-list.js';
import { Playback } from './playback.js';
import { followAddress, transport } from './replay.js';
import { reviewPanel } from './review/panel.js';
import { Review } from './review/review.js';
import { myAction, sceneOf, viewpoint } from './scene.js';

/** @import {Sitting} from './scene.js' */

/** The panels that show a game's past, in their order on the page. */
export const RECORD_PANELS = [transport, moveList, reviewPanel];

/**
 * Bots that begin have moved before the page loads. Until a person has rolled, it opens at the start.
 * @param {Table} table
 */
function openingCursor({ game, events }) {
  const start = events.findIndex(({ type }) => type === 'game_started');
  const underWay = events.some((event) => event.type === 'dice_rolled' && !game.seats[event.seat].bot);
  return game.status === 'active' && !underWay ? start : events.length;
}

/**
 * @param {string} id of a game
 * @returns {Promise<Sitting>}
 */
export async function openSitting(id) {
  const table = await Table.open(id);
  // The draft listens to the table first, so that no drawing meets the moves of an earlier version.
  const draft = new Draft(table);
  return { table, draft, playback: new Playback(table, openingCursor(table)), review: new Review() };
}

/**
 * Draws the page, and again after every change, until the game is over.
 * @param {Sitting} sitting
 * @param {() => void} render
 */
export async function runSitting(sitting, render) {
  const { table, playback, draft, review } = sitting;
  followAddress(playback);
  playback.addEventListener('seek', () => draft.pick(null));
  for (const part of [playback, draft, review]) part.addEventListener('change', render);
  playback.advance();
  draft.restore();
  await table.follow();
}

/**
 * Why the board takes no move now.
 * @param {Sitting} sitting
 */
function whyNotNow(sitting) {
  const { game } = sitting.table;
  if (myAction(sitting) === 'roll') return 'Throw your dice first, and tap the numbers that they show.';
  if (!mySeats(game).some(({ status }) => status === 'playing')) return 'You are watching this game.';
  if (sitting.playback.mode !== 'live') return 'This is an earlier moment. Go back to the game to play.';
  return 'It is not your turn yet.';
}

/**
 * @param {Sitting} sitting
 * @param {import('../board/targets.js').Tap} tap
 */
function answerTap(sitting, tap) {
  const { table, draft } = sitting;
  const action = myAction(sitting);
  if (table.game.status !== 'active' || rollsOnTap(sitting)) return;
  if (action !== 'move') draft.refuse(whyNotNow(sitting));
  else if ('die' in tap) draft.tapDie(tap.die);
  else if (tap.owner === null || tap.owner === draft.seat) draft.tap(tap.place);
  else draft.refuse(`That dish is for ${table.ruleset.seats[tap.owner].label}’s counters.`);
}

/** @param {Sitting} sitting */
const rollsOnTap = (sitting) => myAction(sitting) === 'roll' && sitting.table.game.dice_source === 'server';

/**
 * The board, with its taps and its motion.
 * @param {Sitting} sitting
 */
export function boardPanel(sitting) {
  const { table, playback, draft } = sitting;
  const { ruleset } = table;
  const board = new Board(ruleset);
  const targets = new Targets(board, (tap) => answerTap(sitting, tap));
  board.element.addEventListener('click', () => rollsOnTap(sitting) && draft.roll());
  addEventListener('keydown', ({ key }) => key === 'Escape' && draft.pick(null));

  draft.addEventListener('played', (played) => {
    const moves = /** @type {CustomEvent<Move[]>} */ (played).detail;
    board.animateMoves(draft.seat, moves, playback.moveMs * 0.6);
    for (const move of moves) announce(moveSentence(move, draft.seat, ruleset));
  });
  playback.addEventListener('step', () => {
    board.animateEvent(playback.event, playback.moveMs);
    announce(tell(playback.event, table));
  });

  const caption =
    table.givenStart &&
    html(
      'p',
      { class: 'finding given-start' },
      'This game starts from the position below, not the usual one.',
    );
  const element = html('div', { class: 'board-frame' }, caption, board.element);

  function update() {
    const scene = sceneOf(sitting);
    board.show(scene, viewpoint(sitting, scene.seat));
    drawMarks(board, scene);
    targets.show(scene);
  }
  return { element, update };
}
