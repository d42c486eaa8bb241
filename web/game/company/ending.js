import { mySeats, pageOf, pathOf, rematch } from '../../api/games.js';
import { get, request } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { awaitingNews } from '../../api/live.js';
import { seatIcon } from '../../board/pieces.js';
import { seatName } from '../../record/names.js';
import { resultSentence } from '../../record/words.js';
import { beaconFor } from '../../ui/beacon.js';
import { button, leaveFor } from '../../ui/controls.js';
import { html, redraw } from '../../ui/dom.js';
import { showsResult } from '../scene.js';

/** @param {Game | null} game */
const seatsAskedTo = (game) =>
  game?.status === 'waiting' ? mySeats(game).filter(({ status }) => status === 'challenged') : [];

/**
 * @param {Game} game
 * @param {Game | null} next its rematch
 */
function rematchControls(game, next) {
  const join = button('Rematch', async () => leaveFor(pageOf(await rematch(game))), { class: 'primary' });
  const asked = seatsAskedTo(next);
  if (!next || next.result?.reason === 'cancelled') return [mySeats(game).length > 0 && join];
  if (asked.length === 0)
    return [button('Go to the rematch', () => leaveFor(pageOf(next)), { class: 'primary' })];
  const decline = async () => {
    for (const { seat } of asked) await request('DELETE', `${pathOf(next)}/seats/${seat}`);
  };
  return [join, button('Decline', decline)];
}

/**
 * The result, and what to do next.
 * @param {import('../scene.js').Sitting} sitting
 */
export function endingPanel(sitting) {
  const { table, playback } = sitting;
  const element = html('section', { class: 'card stack ending', 'aria-label': 'Result', tabindex: -1 });
  const beacon = beaconFor(element);
  /** @type {Game | null} */
  let next = null;
  let isWatching = false;
  let hasEnded = table.game.result !== null;

  async function watchRematch() {
    isWatching = true;
    const nextNews = awaitingNews('game', ({ id }) => id !== table.game.id);
    for (;;) {
      await nextNews();
      await table.refresh();
      const wasAsked = seatsAskedTo(next).length > 0;
      next = table.game.rematch ? await get(pathOf({ id: table.game.rematch })) : null;
      update();
      if (seatsAskedTo(next).length === 0) beacon.clear();
      else if (!wasAsked) beacon.signal('Rematch offered');
    }
  }

  /** @param {Game} game */
  function offer({ seats }) {
    const host = seats.find(({ player }) => player?.id === next?.creator);
    const who = host ? seatName(table.game, host.seat) : 'Somebody';
    return html(
      'p',
      { class: 'finding', role: 'status' },
      `${who} offers another game. Press Rematch to join.`,
    );
  }

  /** @param {Result} result */
  function draw(result) {
    const { game } = table;
    const mine = mySeats(game);
    const played = result.reason !== 'cancelled';
    const won = mine.length === 1 && mine[0].seat === result.winner;
    const places = result.ranking
      .map((seat) => game.seats[seat])
      .map((seat) =>
        html('li', {}, seatIcon(seat), html('b', {}, seat.label), html('bdi', {}, seatName(game, seat.seat))),
      );
    return [
      html('h2', {}, won && 'Well played! ', resultSentence(result, game.seats)),
      places.length > 0 && html('ol', { class: 'ranking' }, ...places),
      seatsAskedTo(next).length > 0 && offer(game),
      played &&
        html(
          'div',
          { class: 'actions' },
          ...rematchControls(game, next),
          button('Watch it again', () => playback.replay()),
        ),
    ];
  }

  function update() {
    const { result, seats, details, rematch } = table.game;
    element.hidden = !showsResult(sitting);
    if (!element.hidden && !hasEnded && scrollY > 0) beacon.signal('The game is over');
    hasEnded ||= !element.hidden;
    if (result)
      redraw(element, [seats, details, me()?.id, next?.id, next?.status, seatsAskedTo(next)], () =>
        draw(result),
      );
    if (rematch && !isWatching) watchRematch();
  }
  return { element, update };
}
