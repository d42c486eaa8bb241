// The bots' time and the disk are shared out by address.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startOnFailingDisk } from '../faults/disk.js';
import { refused } from '../support/client.js';
import {
  at,
  eventually,
  history,
  isFinished,
  play,
  soloGame,
  step,
  times,
  waitForGame,
} from '../support/play.js';
import { tablas } from '../support/program.js';
import { endlessArchive } from '../support/scenes.js';
import { resignedArchive } from '../support/short-archive.js';
import { CROWD, crowdedServer, playerAt } from './crowd.js';

const AGAINST_EXPERT = { ruleset: 'quinze-tablas', seats: ['bot:expert', 'me'], first_seat: 0 };
const answered = (player, game) => waitForGame(player, game, ({ turn }) => turn.seat === 1);
const importLongGame = (player) => player.post('/v1/games/import', JSON.stringify(endlessArchive()));

describe("a neighbour's expert does not wait for a crowd of games", () => {
  const CROWDS = {
    'between bots': { seats: ['bot:expert', 'bot:expert'] },
    'with a player, autoplay and a stand-in': { autoplay: true, turn_seconds: 1, on_timeout: 'bot' },
  };
  for (const [kind, settings] of Object.entries(CROWDS)) {
    it(`${kind}, even after a restart`, async (t) => {
      const { server, crowd, neighbour } = await crowdedServer(t);
      const games = await Promise.all(
        times(100, () => crowd.post('/v1/games', { ...AGAINST_EXPERT, ...settings })),
      );
      await server.restart();
      const own = await neighbour.post('/v1/games', { ...AGAINST_EXPERT, ...settings });
      const hasMoved = (events) => events.find(({ type }) => type === 'moved');
      const moved = await eventually(async () => hasMoved(await history(neighbour, own)), 'the expert moves');
      const others = await Promise.all(games.map(async (game) => hasMoved(await history(crowd, game))));
      const ahead = others.filter((event) => event?.at >= own.created_at && event.at <= moved.at).length;
      const behind = others.filter((event) => !event || event.at > moved.at).length;
      assert.ok(ahead < 10 && behind > 0, `${ahead} went ahead, and ${behind} came after`);
    });
  }
});

describe('what an address stores without playing', () => {
  it('is bounded whoever sends it, while its running games and its neighbours go on', async (t) => {
    const { server, crowd, neighbour } = await crowdedServer(t, '--megabytes-per-address', '1');
    const running = await crowd.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', 'bot:easy'] });
    await importLongGame(crowd);

    const another = await playerAt(server, CROWD);
    const { status, headers, body } = await another.send('POST', '/v1/games/import', {
      body: resignedArchive(),
    });
    assert.equal(status, 429);
    assert.match(body.detail, /1 MB a day/);
    const days = headers['retry-after'] / 86_400;
    assert.ok(days > 1.1 && days < 1.3, `2.2 MB are paid off in ${days} days`);
    const sheet = await crowd.get(
      at(await neighbour.post('/v1/games/import', resignedArchive()), '/export?format=text'),
    );
    await refused(another.post('/v1/games/import?format=text', sheet), 'rate_limited');
    await refused(another.post('/v1/games'), 'rate_limited');
    await refused(crowd.post(at(running, '/messages'), { text: 'Hola' }), 'rate_limited');

    for (let game = running; !isFinished(game);) {
      game = await waitForGame(crowd, game, (now) => isFinished(now) || now.turn.seat === 0);
      game = await play(crowd, game, { until: ({ turn }) => turn.seat === 1 });
    }
    await tablas(['verify', '--db', server.db]);
  });

  it('pauses its bots at the budget, and leaves room for its people', async (t) => {
    const { crowd, neighbour } = await crowdedServer(t, '--megabytes-per-address', '1');
    const bots = { ruleset: 'el-mundo', seats: times(4, () => 'bot:random') };
    const games = await Promise.all(times(12, () => crowd.post('/v1/games', bots)));
    const events = async () =>
      (await Promise.all(games.map((game) => crowd.get(at(game))))).reduce(
        (sum, { version }) => sum + version,
        0,
      );
    await eventually(async () => (await events()) > 6700, 'the budget is spent');
    await waitForGame(
      neighbour,
      await neighbour.post('/v1/games', { ruleset: 'doze-canes', seats: bots.seats.slice(2) }),
      isFinished,
    );
    assert.ok((await events()) < 6900, `${await events()} events were stored`);
    await answered(crowd, await crowd.post('/v1/games', AGAINST_EXPERT));
  });
});

it('on a nearly full disk, new games and imports are refused, and running games go on', async (t) => {
  const { server, disk } = await startOnFailingDisk(t);
  const ana = await server.player();
  const [game, over] = [await soloGame(ana), await soloGame(ana)];
  await ana.post(at(over, '/abandon'));
  disk.fail('little-room');
  for (const [path, body] of [['/v1/games'], [at(over, '/rematch')], ['/v1/games/import', resignedArchive()]])
    assert.match(
      (await refused(ana.post(path, body), 'unavailable')).detail,
      /^The server's disk is nearly full/,
    );
  await step(ana, game);
  await ana.post(at(game, '/messages'), { text: 'Hola' });
  await server.api.get('/healthz');
  await eventually(() => server.logLines.some(({ event }) => event === 'disk_nearly_full'), 'it is logged');
  disk.recover('little-room');
  await ana.post('/v1/games');
});
