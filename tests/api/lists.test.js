import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { invalid } from '../support/client.js';
import { allPages, at, gameOf, idsOf, soloGame, step, times, without } from '../support/play.js';
import { startServer } from '../support/server.js';

describe('lists of games', () => {
  it('filter by status, ruleset, player and open seats, newest first', async (t) => {
    const server = await startServer(t);
    const [ana, beto] = await server.players('Ana', 'Beto');
    const open = await ana.post('/v1/games', {
      ruleset: 'el-mundo',
      seats: ['me', 'open', 'invite', 'invite'],
    });
    const invited = await beto.post('/v1/games');
    const active = await gameOf([ana, beto]);
    const cancelled = await beto.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', 'open'] });
    await beto.post(at(cancelled, '/cancel'));
    const unlisted = await ana.post('/v1/games', { visibility: 'unlisted', seats: times(4, () => 'open') });

    const assertList = async (client, path, games) =>
      assert.deepEqual(idsOf(await allPages(client, path)), idsOf(games), path);
    for (const [query, games] of Object.entries({
      'limit=1': [cancelled, active, invited, open],
      'status=waiting&limit=1': [invited, open],
      'status=active': [active],
      'status=finished': [cancelled],
      'ruleset=el-mundo': [open],
      'open=true': [open],
      [`player=${ana.id}&limit=1`]: [active, open],
      [`player=${beto.id}&status=waiting&ruleset=four-seasons`]: [invited],
      [`player=${beto.id}&open=true`]: [],
      'player=AAAAAAAAAAAAAAAA': [],
    })) {
      await assertList(server.api, `/v1/games?${query}`, games);
    }
    await assertList(ana, '/v1/me/games?limit=1', [unlisted, active, open]);
    await assertList(beto, '/v1/me/games?status=finished', [cancelled]);

    const [listed] = (await server.api.get('/v1/games?status=active')).games;
    assert.deepEqual(listed, without(active, 'events', 'legal_moves'));
    assert.equal((await server.api.get(at(unlisted))).visibility, 'unlisted');
    assert.match(
      (await invalid(ana.get('/v1/games?status=over'), 'status')).detail,
      /waiting.*active.*finished/,
    );
    await invalid(ana.get('/v1/me/games?turn=yours'), 'turn');
  });

  it('skip and repeat nothing while games are added and played', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const games = await Promise.all(times(60, () => soloGame(ana)));
    assert.equal((await ana.get('/v1/games')).games.length, 50);
    assert.equal((await ana.get('/v1/games?limit=60')).next, null);

    for (const path of ['/v1/games', '/v1/me/games']) {
      const expected = idsOf((await ana.get(`${path}?limit=200`)).games);
      const busy = {
        async get(page) {
          const answer = await ana.get(page);
          await Promise.all([soloGame(ana), step(ana, games.pop())]);
          return answer;
        },
      };
      assert.deepEqual(idsOf(await allPages(busy, `${path}?limit=7`)), expected);
    }
  });
});
