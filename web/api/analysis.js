// What the server can say about a position without changing the game.
import { withQuery } from './address.js';
import { sleep } from './connection.js';
import { pathOf } from './games.js';
import { send, get, jsonOf, request } from './http.js';

/**
 * @param {Game} game
 * @param {{from: number, die: number}[]} moves
 * @param {{at?: number, expected_version?: number, dice?: number[]}} moment `dice` supposes a throw
 * @returns {Promise<Preview>}
 */
export const preview = (game, moves, moment) =>
  request('POST', `${pathOf(game)}/preview`, { body: { moves, ...moment } });

/**
 * @param {Game} game
 * @param {number} [at]
 * @returns {Promise<ChoicesAnswer>}
 */
export const loadChoices = (game, at) => get(withQuery(`${pathOf(game)}/choices`, { at }));

/**
 * @param {Game} game
 * @param {number} [at]
 * @returns {Promise<HintedPlay[]>} the best first
 */
export const loadHint = async (game, at) => (await get(withQuery(`${pathOf(game)}/hint`, { at }))).plays;

/**
 * Asks until the analysis has been worked out.
 * @param {Game} game
 * @param {(progress: number) => void} onProgress
 * @returns {Promise<Analysis>}
 */
export async function loadAnalysis(game, onProgress) {
  for (;;) {
    const answer = await send('GET', `${pathOf(game)}/analysis`);
    if (answer.status !== 202) return jsonOf(answer);
    onProgress(jsonOf(answer).progress);
    await sleep((Number(answer.headers.get('Retry-After')) || 1) * 1000);
  }
}
