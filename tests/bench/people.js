// The part of the benchmark that shows what players' streams, an erased chat and a large erasure cost.
import { gauge } from '../support/gauges.js';
import { at, eventually, gameOf, step, times } from '../support/play.js';
import { scratchPath, sql } from '../support/program.js';
import { httpMicros, peakMegabytes, report, serve, whole } from './measure.js';
import { openRaw } from './streams.js';

const [STREAMS, GAMES, LINES] = [10_000, 5_000, 20_000];

async function many(count, make) {
  const made = [];
  while (made.length < count) made.push(...(await Promise.all(times(50, (n) => make(made.length + n)))));
  return made;
}

const openStream = async ({ server, token }) => (await openRaw(server, '/v1/me/stream', token)).resume();

async function httpTimeOfEach(server, count, act) {
  const before = httpMicros(server);
  for (let done = 0; done < count; done++) await act();
  return `${whole((httpMicros(server) - before) / count)} µs of the HTTP thread`;
}

async function moveCost(players) {
  const streams = await Promise.all(players.map(openStream));
  let game = { status: 'finished' };
  const cost = await httpTimeOfEach(players[0].server, 1000, async () => {
    game = game.status === 'active' ? await step(players, game) : await gameOf(players);
  });
  for (const stream of streams) stream.destroy();
  return cost;
}

export async function people() {
  const server = await serve(scratchPath('people.db'));
  const [ana, beto, carmen] = await server.players('Ana', 'Beto', 'Carmen');
  report('a move, with a stream for each player', await moveCost([ana, beto]));

  const crowd = await many(STREAMS, async (n) => openStream(await server.player(`Player ${n}`)));
  report(`${whole(STREAMS)} players' streams`, `${whole(peakMegabytes(server))} MB in all`);
  report('a move, beside those streams', await moveCost([ana, beto]));
  for (const stream of crowd) stream.destroy();

  await many(GAMES, () => carmen.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', 'me'] }));
  report(`a move by a player with ${whole(GAMES)} games`, await moveCost([carmen, beto]));

  const table = await gameOf([ana, beto]);
  await server.stop();
  await sql(
    server.db,
    `INSERT INTO messages (game, seq, version, player, text, at) SELECT number, value, ${table.version}, '${beto.id}', 'Hola', 0
  FROM games, generate_series(1, ${LINES}) WHERE games.id = '${table.id}'`,
  );
  await server.start();
  const readChat = () => httpTimeOfEach(server, 300, () => ana.get(at(table, '/messages')));
  await ana.put(`/v1/me/blocks/${beto.id}`);
  report(`reading a chat of ${whole(LINES)} blocked lines`, await readChat());
  await beto.delete('/v1/me');
  report(`reading a chat of ${whole(LINES)} erased lines`, await readChat());

  const [commits, began] = [await gauge(server, 'commits_total'), performance.now()];
  await carmen.delete('/v1/me');
  const answered = performance.now() - began;
  await eventually(
    async () => (await sql(server.db, 'SELECT 1 FROM leavers')).length === 0,
    'every game is left',
  );
  report(
    `erasing a player with ${whole(GAMES)} games`,
    `answered in ${whole(answered)} ms, done in ${whole(performance.now() - began)} ms ` +
      `and ${(await gauge(server, 'commits_total')) - commits} transactions`,
  );
  await server.stop();
}
