import { mySeats } from '../../api/games.js';
import { animateEvent, animateMoves, movingCountersView } from '../../board/animation.js';
import { Board, boardView } from '../../board/board.js';
import { markLayers } from '../../board/marks.js';
import { targetsView } from '../../board/targets.js';
import { sideName } from '../../record/names.js';
import { describeEvent, describeMove } from '../../record/sentences.js';
import { t } from '../../text/messages.js';
import { afterRedraw, html } from '../../ui/render.js';
import { announce } from '../../ui/toasts.js';
import { myAction, mySeatsInPlay, shownFrame } from '../state/state.js';

/**
 * Why the board takes no move now, if it takes none.
 * @param {GameState} state
 */
function whyNoMove(state) {
  const action = myAction(state);
  if (action === 'move' || state.store.game.status !== 'active' || rollsOnTap(state)) return null;
  if (action === 'roll') return t('tap_before_throw');
  if (mySeatsInPlay(state.store.game).length === 0) return t('tap_as_spectator');
  if (state.playback.mode !== 'live') return t('tap_in_replay');
  return t('tap_out_of_turn');
}

/** @param {GameState} state */
const rollsOnTap = (state) => myAction(state) === 'roll' && state.store.game.dice_source === 'server';

/**
 * @param {GameState} state
 * @param {import('../../board/targets.js').Tap} tap
 */
function onTap(state, tap) {
  const { store, draft } = state;
  const why = whyNoMove(state);
  if (why) return draft.refuse(why, () => whyNoMove(state) === why);
  if (myAction(state) !== 'move') return;
  if ('die' in tap) draft.tapDie(tap.die);
  else if (tap.owner === null || tap.owner === draft.seat) draft.tap(tap.place);
  else draft.refuse(t('tap_wrong_dish', { side: sideName(store.ruleset.seats[tap.owner]) }));
}

/**
 * Animates and announces each move and event as it comes on view.
 * @param {GameState} state
 */
export function animateBoard(state) {
  const { store, playback, draft } = state;
  const shownBoard = () => new Board(store, shownFrame(state).position);
  draft.addEventListener('played', (played) => {
    const moves = /** @type {CustomEvent<Move[]>} */ (played).detail;
    afterRedraw(() => animateMoves(shownBoard(), draft.seat, moves, playback.moveMs * 0.6));
    for (const move of moves) announce(describeMove(move, draft.seat, store.ruleset));
  });
  playback.addEventListener('step', () => {
    const { event } = playback;
    afterRedraw(() => animateEvent(shownBoard(), event, playback.moveMs));
    announce(describeEvent(event, store));
  });
}

/** @param {GameState} state */
export function boardPanel(state) {
  const { store, draft } = state;
  const frame = shownFrame(state);
  const board = new Board(store, frame.position);
  const mine = mySeats(store.game);
  // A spectator or a scorekeeper is shown the route of the seat in play.
  const viewer = mine.length === 1 ? mine[0].seat : frame.seat;
  const layers = {
    ...markLayers(board, frame),
    moving: movingCountersView(),
    targets: targetsView(board, frame, (tap) => onTap(state, tap)),
  };
  return html(
    'div',
    { class: 'board-frame' },
    store.givenStart && html('p', { class: 'callout given-start' }, t('given_start')),
    boardView(
      board,
      { ...frame, viewer, layers },
      {
        role: 'group',
        'aria-label': t('board'),
        'data-quick': myAction(state) === 'move',
        click: () => rollsOnTap(state) && draft.roll(),
      },
    ),
  );
}
