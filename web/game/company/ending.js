import { acceptChallenges, createGame, mySeats, pageOf } from '../../api/games.js';
import { change, get } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { seatIcon } from '../../board/pieces.js';
import { seatName } from '../../record/names.js';
import { resultSentence } from '../../record/words.js';
import { button, leaveFor } from '../../ui/controls.js';
import { html, redraw } from '../../ui/dom.js';
import { showsResult } from '../scene.js';

/**
 * Who sits where, as a new game's `seats`. An erased player's seat goes by invitation.
 * @param {Game} game
 */
const lineUp = (game) =>
  game.seats.map(({ bot, player }) => (bot ? `bot:${bot}` : player?.name ? `player:${player.id}` : 'invite'));

/**
 * Joins the rematch that someone at this table has already offered, or else offers one.
 * @param {Game} game
 */
async function rematch(game) {
  const seats = lineUp(game);
  /** @type {{games: Game[]}} */
  const { games } = await get('/v1/me/games?status=waiting');
  const offered = games.find(
    (other) => other.ruleset === game.ruleset && String(lineUp(other)) === String(seats),
  );
  if (offered) await acceptChallenges(offered);
  const { ruleset, options, visibility, dice_source, autoplay, turn_seconds, on_timeout } = game;
  const next =
    offered ??
    (await createGame({
      ruleset,
      options,
      visibility,
      dice_source,
      autoplay,
      turn_seconds,
      on_timeout,
      seats,
    }));
  if (!offered && game.seats.some(({ player }) => player && player.id !== me()?.id))
    await change(`/v1/games/${game.id}/messages`, { text: 'Another game? Press Rematch to join me.' });
  await leaveFor(pageOf(next));
}

/**
 * The result, and what to do next.
 * @param {import('../scene.js').Sitting} sitting
 */
export function endingPanel(sitting) {
  const { table, playback } = sitting;
  const element = html('section', { class: 'card stack ending', 'aria-label': 'Result', tabindex: -1 });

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
      html(
        'div',
        { class: 'actions' },
        played && mine.length > 0 && button('Rematch', () => rematch(game), { class: 'primary' }),
        played && button('Watch it again', () => playback.replay()),
      ),
    ];
  }

  function update() {
    const { result } = table.game;
    element.hidden = !showsResult(sitting);
    if (result) redraw(element, [result, table.game.seats, me()?.id], () => draw(result));
  }
  return { element, update };
}
