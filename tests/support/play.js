// Sets up and plays games through the API, knowing no rules.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

export const SEAT_COUNTS = { 'four-seasons': 4, 'el-mundo': 4, 'seys-dos-y-as': 2, 'doze-canes': 2 };
export const RULESETS = Object.keys(SEAT_COUNTS);
export const seatsOf = (ruleset = 'four-seasons') =>
  SEAT_COUNTS[ruleset] ?? (ruleset === 'tablas-astronomicas' ? 7 : 2);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const typesOf = (events) => events.map((event) => event.type);
export const idsOf = (games) => games.map((game) => game.id);

/** The path of a game, or of one of its routes. */
export const at = (game, route = '') => `/v1/games/${game.id}${route}`;

export const without = (object, ...names) =>
  Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));

/** Gives a function that picks an item of a list, the same way for the same seed. */
export function seededPicker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

/** An active game in which `player` holds every seat. */
export function soloGame(player, settings = {}) {
  const seats = times(seatsOf(settings.ruleset), () => 'me');
  return player.post('/v1/games', { seats, ...settings });
}

/** An active game with `players[n]` in seat n. The first of them creates it. */
export async function gameOf(players, settings = {}) {
  const ruleset = players.length === 2 ? 'seys-dos-y-as' : 'four-seasons';
  let game = await players[0].post('/v1/games', { ruleset, seats: players.map(() => 'open'), ...settings });
  for (const [seat, player] of players.entries()) game = await player.post(at(game, '/seats'), { seat });
  return game;
}

/** Makes the roll or one move that `game` waits for. `players` is one client, or one for each seat. */
export function step(players, game, pick = (list) => list[0], headers = {}) {
  const player = Array.isArray(players) ? players[game.turn.seat] : players;
  const expected_version = game.version;
  return game.turn.action === 'roll'
    ? player.post(at(game, '/roll'), { expected_version }, headers)
    : player.post(at(game, '/moves'), { expected_version, moves: [pick(game.legal_moves)] }, headers);
}

/** Plays at random until the game ends or `until(game)` holds, and gives the game as it then stands. */
export async function play(players, game, { seed = 1, until = () => false } = {}) {
  const pick = seededPicker(seed);
  while (game.status === 'active' && !until(game)) game = await step(players, game, pick);
  return game;
}

/** Every event of a game after the seq `after`. */
export async function history(client, game, after = 0) {
  const { events, more } = await client.get(at(game, `/events?after=${after}`));
  return more ? [...events, ...(await history(client, game, events.at(-1).seq))] : events;
}

/** Follows a game by long polls until `wanted(game)` holds, and gives the game. */
export async function waitForGame(client, { id }, wanted, seconds = 60) {
  for (;;) {
    const game = await client.get(at({ id }));
    if (wanted(game)) return game;
    const { events } = await client.get(at(game, `/events?after=${game.version}&wait=${seconds}`));
    assert.ok(events.length > 0, `game ${id} stopped at version ${game.version}, ${game.status}`);
  }
}

export const isFinished = (game) => game.status === 'finished';

/** A whole game between bots. */
export async function botGame(player, settings = {}) {
  const seats = times(seatsOf(settings.ruleset), () => 'bot:random');
  const { id } = await player.post('/v1/games', { seats, ...settings });
  return eventually(async () => [await player.get(at({ id }))].find(isFinished), 'the bots finish');
}

/** Every item of a list route, fetched page by page. */
export async function allPages(client, path, field = 'games') {
  const items = [];
  for (let cursor = ''; ;) {
    const page = await client.get(path + cursor);
    items.push(...page[field]);
    if (page.next === null) return items;
    cursor = `${path.includes('?') ? '&' : '?'}cursor=${encodeURIComponent(page.next)}`;
  }
}

/** Asks `probe` until it gives something truthy, and gives that. */
export async function eventually(probe, what, seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const found = await probe();
    if (found) return found;
    assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
    await sleep(40);
  }
}
