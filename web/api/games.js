import { randomHex } from './hex.js';
import { change, get } from './http.js';
import { me } from './identity.js';
import { ensurePlayer } from './player.js';

/** How the API numbers a seat's hand and the place beyond the board. */
export const HAND = 0;
export const OFF = 25;

export const BOT_LEVELS = ['easy', 'hard', 'random'];

/** @returns {Promise<Ruleset[]>} */
export const loadRulesets = async () => (await get('/v1/rulesets')).rulesets;

/** @param {{id: string}} game */
export const pageOf = (game) => `/games/${game.id}`;

/**
 * The seats that this browser's player holds or is challenged to. An import's players are only labels.
 * @param {Game} game
 */
export function mySeats(game) {
  const id = me()?.id;
  return id && !game.imported ? game.seats.filter((seat) => seat.player?.id === id) : [];
}

/** @param {Game} game */
export const isMyTurn = (game) => mySeats(game).some(({ seat }) => seat === game.turn?.seat);

/**
 * Sits down with entropy drawn now, after the server has committed to its secret.
 * @param {Game} game
 * @param {{seat: number, invite?: string}} place
 * @returns {Promise<Game & {events: GameEvent[]}>}
 */
export const takeSeat = (game, place) =>
  change(`/v1/games/${game.id}/seats`, { ...place, entropy: randomHex() });

/** @param {Game} game */
export async function acceptChallenges(game) {
  for (const { seat, status } of mySeats(game)) if (status === 'challenged') await takeSeat(game, { seat });
}

/**
 * Creates a game. A "me" seat would give its entropy before the commitment exists, so the player
 * challenges themselves instead and then accepts.
 * @param {{seats: string[]} & Record<string, unknown>} settings
 * @returns {Promise<Game>}
 */
export async function createGame(settings) {
  const { id } = await ensurePlayer();
  const seats = settings.seats.map((seat) => (seat === 'me' ? `player:${id}` : seat));
  const game = await change('/v1/games', { ...settings, seats });
  await acceptChallenges(game);
  return game;
}
