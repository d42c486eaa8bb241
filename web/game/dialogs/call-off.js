// Ending a running game early: calling it off by agreement, or putting out a player who stays away.
import { askToAbandon, claim, mySeats, withdrawAbandon } from '../../api/games.js';
import { me } from '../../api/identity.js';
import { seatName } from '../../record/names.js';
import { t } from '../../text/messages.js';
import { button } from '../../ui/controls.js';
import { confirmFirst } from '../../ui/dialogs.js';

/**
 * The other people who are still playing, each by one of their seats.
 * @param {Game} game
 */
export function otherPeopleInPlay({ seats }) {
  const theirs = seats.filter(
    ({ player, status }) => player && player.id !== me()?.id && status === 'playing',
  );
  return theirs.filter((seat) => seat === theirs.find(({ player }) => player?.id === seat.player?.id));
}

/** @param {Game} game */
export const hasAskedToCallOff = (game) =>
  mySeats(game).some(({ seat }) => game.abandon_offers.includes(seat));

/**
 * Asks to call the game off. If everybody else has agreed, that ends it, so the player confirms first.
 * @param {GameStore} store
 * @param {string} label
 * @param {() => void} [onDone]
 */
export function callOffButton(store, label, onDone) {
  const ask = () =>
    askToAbandon(store.game)
      .then(() => store.refresh())
      .then(onDone);
  const wouldEnd = () =>
    store.game.status === 'active' &&
    otherPeopleInPlay(store.game).every(({ seat }) => store.game.abandon_offers.includes(seat));
  const confirm = () =>
    confirmFirst(t('call_off_question'), t('call_off_consequence'), [[t('call_off_confirm'), ask]], {
      holds: wouldEnd,
    });
  return button(label, () => (wouldEnd() ? confirm() : ask()));
}

/** @param {GameStore} store */
export const withdrawButton = (store) =>
  button(t('call_off_withdraw'), () => withdrawAbandon(store.game).then(() => store.refresh()));

/**
 * @param {GameStore} store
 * @param {number} seat the absent one
 */
export function removeAbsenteeButton(store, seat) {
  const { game } = store;
  return button(t('claim'), () =>
    confirmFirst(
      t('claim_question'),
      t('claim_consequence', { name: seatName(game, seat) }),
      [[t('claim'), () => claim(game).finally(() => store.refresh())]],
      { holds: () => store.game.version === game.version },
    ),
  );
}
