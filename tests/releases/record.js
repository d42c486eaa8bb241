// Makes the fixtures of a release, with the program of that release, once:
//   TABLAS_BIN=path/to/released/tablas node tests/releases/record.js
// They go in tests/data/fixtures/VERSION/, and upgrade.test.js then holds every later version to them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, botGame, eventually, history, isFinished, play, times } from '../support/play.js';
import { dataPath, readData, tablas } from '../support/program.js';
import { Server } from '../support/server.js';
import { playOn } from './sequel.js';

const version = (await tablas(['--version'])).stdout.match(/[\d.]+/)[0];
const folder = dataPath(`fixtures/${version}`);
mkdirSync(folder);

const server = await new Server().start();
const [ana, li, gone] = await server.players('Ana', '李白', 'Erased');
const { rulesets } = await ana.get('/v1/rulesets');

const variantsOf = ({ options }) =>
  Object.entries(options).reduce(
    (variants, [name, { values }]) =>
      variants.flatMap((rest) => values.map((value) => ({ ...rest, [name]: value }))),
    [{}],
  );

/** Ana and 李白 hold alternate seats. */
async function begin(ruleset, settings) {
  const seats = times(ruleset.seats.length, (seat) => (seat % 2 ? 'open' : 'me'));
  let game = await ana.post('/v1/games', { ruleset: ruleset.id, seats, entropy: 'a1', ...settings });
  while (game.status === 'waiting') game = await li.post(at(game, '/seats'), { entropy: '11b0' });
  return game;
}

/** Each seat has two counters left, near the end of its track. */
function ending({ seats, counters, goal }) {
  if (goal === 'pairs') return undefined;
  const stacks = seats.flatMap(({ seat, track }) =>
    [2, 4].map((back) => ({ point: track.at(-back - (seat % 2)), seat, count: 1 })),
  );
  return { stacks, hand: seats.map(() => 0), off: seats.map(() => counters - 2) };
}

const players = (game) => game.seats.map(({ seat }) => (seat % 2 ? li : ana));
const playFor = (game, events) => play(players(game), game, { until: (now) => now.version >= events });
const games = [];
const running = [];
for (const ruleset of rulesets) {
  for (const options of variantsOf(ruleset)) {
    const seats = times(ruleset.seats.length, (seat) => ['me', `player:${li.id}`, 'open', 'invite'][seat]);
    games.push(await ana.post('/v1/games', { ruleset: ruleset.id, options, seats }));
    running.push(await playFor(await begin(ruleset, { options }), ruleset.goal === 'pairs' ? 8 : 100));
    games.push(await playFor(await begin(ruleset, { options, position: ending(ruleset) }), Infinity));
  }
}

const duel = rulesets.find(({ id }) => id === 'seys-dos-y-as');
running.push(
  await playFor(await begin(duel, { autoplay: true, turn_seconds: 2592000, visibility: 'unlisted' }), 30),
);
games.push(await botGame(ana));
games.push(await ana.post(at(await ana.post('/v1/games', {}), '/cancel')));
games.push(await li.post(at(await begin(duel, {}), '/resign')));
games.push(await ana.post(at(await begin(duel, { dice_source: 'manual' }), '/roll'), { dice: [6, 2, 1] }));
const timed = await begin(duel, { turn_seconds: 1 });
games.push(await eventually(async () => [await ana.get(at(timed))].find(isFinished), 'a seat forfeits'));
games.push(await li.post('/v1/games/import', readData('sample-game.json')));

const left = await gone.post(
  at(await ana.post('/v1/games', { ruleset: duel.id, seats: ['me', 'open'] }), '/seats'),
);
await gone.post(at(left, '/messages'), { text: 'Forget this.' });
await ana.post(at(left, '/messages'), { text: '¿Sigues ahí?' });
await gone.delete('/v1/me');
games.push(left, ...running);

const keyed = [];
async function sendKeyed(path, body, key) {
  const headers = { 'idempotency-key': key };
  keyed.push({ path, body, headers, answer: await ana.post(path, body, headers) });
  return keyed.at(-1).answer;
}
const solo = await sendKeyed('/v1/games', { ruleset: duel.id, seats: ['me', 'me'] }, 'create');
await play(ana, await sendKeyed(at(solo, '/roll'), {}, '"quoted"'), { until: (now) => now.version > 12 });
await sendKeyed(at(solo, '/messages'), { text: 'Buena suerte 🎲' }, 'chat');
games.push(solo);

const spare = await ana.post('/v1/me/tokens');
const revoked = await ana.post('/v1/me/tokens');
await ana.delete(`/v1/me/tokens/${revoked.id}`);

const paths = [
  ...['', '/tokens', '/games?limit=200', '/games?turn=mine'].map((route) => `/v1/me${route}`),
  ...['?limit=200', '?status=active', `?player=${li.id}&status=finished`, '?ruleset=doze-canes'].map(
    (query) => `/v1/games${query}`,
  ),
  ...games.flatMap((game) => [at(game), at(game, '/audit')]),
  ...running.map((game) => at(game, '?at=8')),
  ...[left, solo].map((game) => at(game, '/messages')),
  at(games[0], '/invite'),
];
const answers = {};
for (const path of paths) answers[path] = await ana.get(path);

await tablas(['backup', '--db', server.db, join(folder, 'tablas.db')]);
writeFileSync(join(folder, 'archives.jsonl'), (await tablas(['export', '--db', server.db])).stdout);

const sequels = {};
for (const game of running) {
  await playOn(players(game), game);
  sequels[game.id] = (await history(ana, game, game.version)).map((event) => ({
    ...event,
    at: undefined,
    hash: undefined,
  }));
}
await server.stop();

const people = [ana, li].map(({ id, name, token }) => ({ id, name, token }));
const record = { people, spare: spare.token, revoked: revoked.token, keyed, answers, sequels };
writeFileSync(join(folder, 'record.json'), `${JSON.stringify(record)}\n`);
