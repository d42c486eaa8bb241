import { isMyTurn } from '../api/games.js';
import { identityChanges } from '../api/identity.js';
import { Board } from '../board/board.js';
import { Targets } from '../board/targets.js';
import { moveSentence, tell } from '../record/words.js';
import { dropFragment, fill, fragmentParameter, html } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { setTitle } from '../ui/title.js';
import { bulletinPanel } from './company/bulletin.js';
import { chatPanel } from './company/chat.js';
import { endingPanel } from './company/ending.js';
import { heading } from './company/heading.js';
import { lobbyPanel } from './company/lobby.js';
import { Draft } from './draft.js';
import { focusKeeper } from './focus.js';
import { Playback } from './playback.js';
import { prompt } from './prompt.js';
import { moveList, transport } from './replay.js';
import { myAction, sceneOf } from './scene.js';
import { seatStrip } from './seats.js';
import { Table } from './table.js';
import { tipPanel } from './tip.js';
import { toolsPanel } from './tools.js';
import { turnPanel } from './turn.js';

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
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function showGame(main, id) {
  const table = await Table.open(id);
  const { ruleset } = table;
  const board = new Board(ruleset);
  const draft = new Draft(table, (move) => {
    const seat = table.game.turn?.seat ?? 0;
    board.animateMove(seat, move, playback.moveMs * 0.6);
    announce(moveSentence(move, seat, ruleset.seats));
  });
  const playback = new Playback(table, openingCursor(table), (event) => {
    board.animateEvent(event, playback.moveMs);
    announce(tell(event, ruleset.seats));
  });
  const sitting = { table, playback, draft };
  const targets = new Targets(board, (place) => myAction(sitting) === 'move' && draft.tap(place));
  board.element.addEventListener('click', () => {
    if (myAction(sitting) === 'roll' && table.game.dice_source === 'server') draft.roll();
  });
  addEventListener('keydown', ({ key }) => key === 'Escape' && draft.pick(null));

  const seats = seatStrip(sitting);
  const panels = [
    bulletinPanel,
    lobbyPanel,
    turnPanel,
    endingPanel,
    tipPanel,
    chatPanel,
    transport,
    moveList,
    toolsPanel,
  ].map((panel) => panel(sitting));
  const page = html(
    'div',
    { class: 'game' },
    heading(table),
    seats.element,
    html('div', { class: 'board-frame' }, board.element),
    html('div', { class: 'side' }, ...panels.map(({ element }) => element)),
  );

  let lastHeadline = '';
  function render() {
    const { game } = table;
    const scene = sceneOf(sitting);
    board.show(scene);
    targets.show(scene.position, scene.offer, scene.lastMove);
    seats.update(scene);
    // The layout of a finished game waits until its last moves have been shown.
    page.dataset.status = game.result && playback.reached < game.version ? 'active' : game.status;
    for (const panel of panels) panel.update();

    setTitle(isMyTurn(game) ? `Your turn · ${ruleset.name}` : ruleset.name);
    const headline = myAction(sitting) ? prompt(sitting).headline : '';
    if (headline && headline !== lastHeadline) queueMicrotask(() => announce(headline));
    lastHeadline = headline;
    if (playback.mode === 'live' && fragmentParameter('at')) dropFragment();
  }

  const moment = Number(fragmentParameter('at'));
  if (Number.isInteger(moment) && moment > 0) playback.seek(moment);
  const keepingFocus = focusKeeper(page);
  for (const source of [playback, draft, identityChanges])
    source.addEventListener('change', () => keepingFocus(render));
  fill(main, page);
  playback.advance();
  draft.restore();
  await table.follow();
}
