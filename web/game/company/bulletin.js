import { isMyTurn, mySeats } from '../../api/games.js';
import { secondsUntil } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { noteRecoveryOffered, openRecoveryLink, wasRecoveryOffered } from '../../player/recovery.js';
import { seatName } from '../../record/names.js';
import { momentInWords } from '../../record/terms.js';
import { listed } from '../../record/words.js';
import { beaconFor } from '../../ui/beacon.js';
import { button } from '../../ui/controls.js';
import { html, redraw } from '../../ui/dom.js';
import {
  callOffButton,
  claimButton,
  hasAskedToCallOff,
  rivals,
  stillPlays,
  withdrawButton,
} from './adjourning.js';
import { departures } from './seating.js';

/** @import {Table} from '../table.js' */

/**
 * @typedef {object} Item
 * @property {string} text
 * @property {string} [headline] for the top of the screen, if the item should not wait to be found
 * @property {() => HTMLElement[]} [actions]
 */

/** A game with this long for a turn, or no clock, outlasts a sitting. */
const SLOW_SECONDS = 3600;
const RECHECK_MS = 1000;

/**
 * @param {Table} table
 * @returns {Item[]}
 */
function removal(table) {
  const removed = departures(table).some(({ player, how }) => player === me()?.id && how === 'removed');
  return removed ? [{ headline: 'You were removed', text: 'The host has removed you from your seat.' }] : [];
}

/**
 * @param {Table} table
 * @returns {Item[]}
 */
function callingOff(table) {
  const { game } = table;
  if (!stillPlays(game) || game.abandon_offers.length === 0) return [];
  /** @param {boolean} haveAsked */
  const those = (haveAsked) =>
    listed(
      rivals(game)
        .filter(({ seat }) => game.abandon_offers.includes(seat) === haveAsked)
        .map(({ seat }) => seatName(game, seat)),
    );
  if (hasAskedToCallOff(game)) {
    const text = `You have asked to call the game off. That needs ${those(false)} to agree, before anybody rolls.`;
    return [{ headline: 'You have asked', text, actions: () => [withdrawButton(table)] }];
  }
  const text = `${those(true)} would like to call the game off, with no winner. To refuse, play on.`;
  return [{ headline: 'Call it off?', text, actions: () => [callOffButton(table, 'Agree')] }];
}

/**
 * @param {Table} table
 * @returns {Item[]}
 */
function claimDue(table) {
  const { game } = table;
  const { turn, claimable_at } = game;
  if (!stillPlays(game) || !turn || isMyTurn(game) || !claimable_at || secondsUntil(claimable_at) > 0)
    return [];
  const text = `${seatName(game, turn.seat)} has not played since ${momentInWords(game.updated_at)}. You need wait no longer.`;
  return [{ headline: 'You may claim', text, actions: () => [claimButton(table, turn.seat)] }];
}

/**
 * @param {Game} game
 * @param {() => void} onAnswered
 * @returns {Item[]}
 */
function recoveryOffer(game, onAnswered) {
  const isSlow = (game.turn_seconds ?? SLOW_SECONDS) >= SLOW_SECONDS;
  const hasCompany = game.seats.some(({ bot, player }) => !bot && player?.id !== me()?.id);
  const isSeated = mySeats(game).some(({ status }) => status === 'playing');
  if (game.result || !isSlow || !hasCompany || !isSeated || wasRecoveryOffered()) return [];
  const decline = () => {
    noteRecoveryOffered(me());
    onAnswered();
  };
  return [
    {
      headline: 'Keep your seat',
      text: 'Only this browser knows that this seat is yours, and browsers forget: Safari can after a week.',
      actions: () => [
        button('Save a recovery link', () => openRecoveryLink().then(onAnswered)),
        button('No thanks', decline, { class: 'plain' }),
      ],
    },
  ];
}

/**
 * What the player should know or answer that is not on the board.
 * @param {import('../scene.js').Sitting} sitting
 */
export function bulletinPanel({ table }) {
  const element = html('div', { class: 'bulletin', role: 'status' });
  const beacon = beaconFor(element);
  /** @type {(string | undefined)[]} */
  let told = [];

  /** @param {Item} item */
  const draw = ({ text, actions }) =>
    html(
      'div',
      { class: 'finding' },
      html('p', {}, text),
      actions && html('div', { class: 'row' }, ...actions()),
    );

  function update() {
    const items = [
      ...removal(table),
      ...callingOff(table),
      ...claimDue(table),
      ...recoveryOffer(table.game, update),
    ];
    redraw(element, items, () => items.map(draw));
    const headlines = items.map(({ headline }) => headline).filter(Boolean);
    if (told.some((headline) => !headlines.includes(headline))) beacon.clear();
    const fresh = headlines.find((headline) => !told.includes(headline));
    if (fresh) beacon.signal(fresh);
    told = headlines;
  }
  // A claim falls due with no news.
  setInterval(() => table.game.claimable_at && update(), RECHECK_MS);
  return { element, update };
}
