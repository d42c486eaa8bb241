// The ways out of a running game other than its end: calling it off, and claiming it from the absent.
import { askToAbandon, claim, mySeats, withdrawAbandon } from '../../api/games.js';
import { me } from '../../api/identity.js';
import { seatName } from '../../record/names.js';
import { button, confirmFirst } from '../../ui/controls.js';

/** @import {Table} from '../table.js' */

/** @param {Game} game */
export const stillPlays = (game) =>
  game.status === 'active' && mySeats(game).some(({ status }) => status === 'playing');

/**
 * The other people who are still playing, each by one of their seats.
 * @param {Game} game
 */
export function rivals({ seats }) {
  const theirs = seats.filter(
    ({ player, status }) => player && player.id !== me()?.id && status === 'playing',
  );
  return theirs.filter((seat) => seat === theirs.find(({ player }) => player?.id === seat.player?.id));
}

/** @param {Game} game */
export const hasAskedToCallOff = (game) =>
  mySeats(game).some(({ seat }) => game.abandon_offers.includes(seat));

/**
 * Asks to call the game off. It asks the player first if theirs is the last word.
 * @param {Table} table
 * @param {string} label
 * @param {() => void} [onDone]
 */
export function callOffButton(table, label, onDone) {
  const ask = () =>
    askToAbandon(table.game)
      .then(() => table.refresh())
      .then(onDone);
  return button(label, () => {
    const { game } = table;
    if (rivals(game).some(({ seat }) => !game.abandon_offers.includes(seat))) return ask();
    const consequence = 'It ends here, with no winner, and cannot be taken up again.';
    confirmFirst('End this game unfinished?', consequence, [['End it', ask]]);
  });
}

/** @param {Table} table */
export const withdrawButton = (table) =>
  button('Withdraw', () => withdrawAbandon(table.game).then(() => table.refresh()));

/**
 * @param {Table} table
 * @param {number} seat the absent one
 */
export function claimButton(table, seat) {
  return button('Put them out', () => {
    const { game } = table;
    const consequence = `${seatName(game, seat)} leaves the game, as if they had resigned.`;
    confirmFirst('Stop waiting?', consequence, [
      ['Put them out', () => claim(game).finally(() => table.refresh())],
    ]);
  });
}
