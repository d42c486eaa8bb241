import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at, history, play, soloGame, step, times } from '../support/play.js';
import { run, tablas } from '../support/program.js';
import { diceSourceOf, throwDice, throwsOf } from '../support/record.js';
import { useServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

describe('secrets', () => {
  const server = useServer();

  it('of the dice are in no answer before the end, and in no log', async () => {
    const ana = await server.player();
    const created = await soloGame(ana);
    const game = await play(ana, created, { until: ({ version }) => version > 12 });
    const stream = await openStream(ana, game);
    await stream.reach(game.version);

    const routes = ['', '?at=1', '/events', '/export', '/export?format=text', '/audit', '/hint', '/invite'];
    const seen = [created, game, stream.events, await tablas(['export', '--db', server.db, game.id])];
    for (const path of [...routes.map((route) => at(game, route)), '/v1/games', '/v1/me/games', '/metrics']) {
      seen.push(await ana.send('GET', path));
    }
    let finished;
    for (const seat of [0, 1, 2]) {
      seen.push(finished);
      finished = await ana.post(at(game, '/resign'), { seat });
    }
    await server.restart(); // Only then is its log whole.
    seen.push(await ana.get(at(game, `?at=${game.version}`)), server.log);

    const everything = JSON.stringify(seen).toLowerCase();
    for (const encoding of ['hex', 'base64', 'base64url']) {
      const secret = Buffer.from(finished.secret, 'hex').toString(encoding).slice(0, 20);
      assert.ok(!everything.includes(secret.toLowerCase()), `the secret leaked as ${encoding}`);
    }
  });

  it("of the dice differ for each game, and are mixed with each seat's last entropy", async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const commitments = new Set();
    const check = async () => {
      const seats = ['me', 'open', 'open', 'me'];
      const game = await ana.post('/v1/games', { seats, entropy: 'f'.repeat(64) });
      await beto.post(at(game, '/seats'), { entropy: 'dead' });
      await beto.delete(at(game, '/seats/1'));
      await ana.post(at(game, '/seats'), { entropy: '123' });
      await step(ana, await ana.post(at(game, '/seats')));
      for (const seat of [0, 1, 2]) await ana.post(at(game, '/resign'), { seat });

      const events = await history(ana, game);
      const source = diceSourceOf(events, 7);
      assert.deepEqual(source.entropies, ['f'.repeat(64), '123', '', 'f'.repeat(64)]);
      throwsOf(events).forEach((dice, n) => assert.deepEqual(dice, throwDice(source, n, dice.length)));
      commitments.add(game.commitment);
    };
    await Promise.all(times(12, check));
    assert.equal(commitments.size, 12);
  });

  it('that admit a player are shown to nobody else, and tokens are stored only as hashes', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const second = await ana.post('/v1/me/tokens');
    const game = await ana.post('/v1/games');
    const { invite } = await ana.get(at(game, '/invite'));
    const seen = [game, await beto.post(at(game, '/seats'), { invite }), await ana.get('/v1/me/tokens')];
    for (const path of [at(game, '/export'), '/v1/games']) seen.push(await beto.get(path));
    await server.restart(); // Only then is its log whole.
    const everything = JSON.stringify(seen) + server.log;
    for (const secret of [invite, ana.token, second.token]) assert.ok(!everything.includes(secret));

    const { stdout: dump } = await run('sqlite3', [server.db, '.dump']);
    assert.ok(dump.includes(ana.id));
    for (const { token } of [ana, second]) {
      const forms = [
        token,
        Buffer.from(token).toString('hex'),
        Buffer.from(token, 'base64url').toString('hex'),
      ];
      for (const form of forms) assert.ok(!dump.toLowerCase().includes(form.toLowerCase()));
    }
  });
});
