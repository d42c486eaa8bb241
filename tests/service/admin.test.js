import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, it } from 'node:test';
import { assertFields, Client, refused } from '../support/client.js';
import { at, gameOf, idsOf, times } from '../support/play.js';
import { tablas } from '../support/program.js';
import { startServer, useServer } from '../support/server.js';
import { openPlayerStream } from '../support/stream.js';

const TOKEN = 'the keeper of the club';

describe('tablas admin', () => {
  const server = useServer({ env: { TABLAS_ADMIN_TOKEN: TOKEN } });
  const admin = (args, options) =>
    tablas(['admin', '--url', `${server.url}/`, ...args], { env: { TABLAS_ADMIN_TOKEN: TOKEN }, ...options });
  const adminJson = async (...args) => JSON.parse((await admin([...args, '--json', '--yes'])).stdout);
  const lastAct = async () => (await adminJson('log')).acts.at(-1);

  it('finds players by any part of a name, in any case or form, with or without accents', async () => {
    const [ana, wide, plain] = await server.players('Doña Ána & Co', 'ＤＯＮ\u0303Ａ', 'Dona', 'Donna');
    assert.deepEqual(
      idsOf((await adminJson('players', 'doña')).players).sort(),
      [ana.id, wide.id, plain.id].sort(),
    );
    assert.match(
      (await admin(['players', 'a & c'])).stdout,
      new RegExp(`\n${ana.id} .* active +Doña Ána & Co\n$`),
    );
    assert.equal((await admin(['players', '%'])).stdout, 'No player matches.\n');
    await server.players(...times(205, () => 'One of many'));
    assert.equal(new Set(idsOf((await adminJson('players', 'many')).players)).size, 205);
  });

  it('gives a player who has lost every token a way back', async () => {
    const ana = await server.player();
    await ana.delete(`/v1/me/tokens/${(await ana.get('/v1/me/tokens')).tokens[0].id}`);
    const { stdout } = await admin(['recover', ana.id]);
    const [, code] = stdout.match(new RegExp(`^Link: ${server.url}/#link=(.*)$`, 'm'));
    assert.equal((await server.api.post('/v1/tokens', { code })).player.id, ana.id);
    const { expires_at } = await adminJson('recover', ana.id, '--minutes', '120');
    assert.equal(Math.round((Date.parse(expires_at) - Date.now()) / 3_600_000), 2);
  });

  it('renames, suspends and restores, and all of it survives a crash', async () => {
    const [ana, beto] = await server.players('Rude', 'Beto');
    const game = await gameOf([ana, beto]);
    const { code } = await ana.post('/v1/me/links');
    await beto.get(at(game));
    assert.match((await admin(['rename', ana.id, 'Polite'])).stdout, /to Polite/);
    assert.equal((await beto.get(at(game))).seats[0].player.name, 'Polite');
    assert.match((await admin(['rename', ana.id, '\u200b'], { status: 1 })).stderr, /name must be/);

    const stream = await openPlayerStream(ana);
    assert.equal((await admin(['suspend', ana.id])).stdout, `Suspended Polite (${ana.id}).\n`);
    await stream.end();
    await server.kill();
    await server.start();
    await refused(ana.post(at(game, '/resign')), 'suspended');
    await refused(server.api.post('/v1/tokens', { code }), 'suspended');
    assertFields(await adminJson('restore', ana.id), { name: 'Polite', games: 1, suspended: false });
    await ana.post(at(game, '/resign'));

    const { stdout } = await admin(['log']);
    assert.match(
      stdout,
      new RegExp(`rename +player ${ana.id}\n.*suspend +player ${ana.id}\n.*restore .*\n$`),
    );
    await server.restart(); // Only then is its log whole.
    assert.doesNotMatch(stdout + server.log, new RegExp(`Rude|Polite|${TOKEN}`));
  });

  it('asks before it erases a player', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const game = await gameOf([ana, beto]);
    for (const input of ['', 'n\n', 'yesterday\n']) {
      const { stderr } = await admin(['erase', ana.id], { input, status: 1 });
      assert.match(
        stderr,
        new RegExp(`^Erase Ana \\(${ana.id}\\)\\? This cannot be undone.*Nothing was done`, 's'),
      );
    }
    await ana.get('/v1/me');
    await admin(['erase', ana.id], { input: 'Y\r\n' });
    await refused(ana.get('/v1/me'), 'unauthorized');
    assertFields((await beto.get(at(game))).result, { winner: 1 });
    assert.match((await admin(['erase', ana.id, '--yes'], { status: 1 })).stderr, /no player with this id/);
  });

  it('shows a chat, and deletes one message of it', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const game = await gameOf([ana, beto]);
    for (const text of ['An insult\n   2  forged', 'Sorry']) await ana.post(at(game, '/messages'), { text });
    const { stdout } = await admin(['chat', `${server.url}/games/${game.id}#invite=x`]);
    assert.match(stdout, /^ {3}1 .* Ana: An insult +2 +forged\n {3}2 .* Ana: Sorry\n$/);
    assert.match(
      (await admin(['delete-message', game.id, '1'], { input: 'y\n' })).stderr,
      /by Ana, "An insult/,
    );
    assert.deepEqual(
      (await beto.get(at(game, '/messages'))).messages.map(({ seq }) => seq),
      [2],
    );
    assert.match(
      (await admin(['delete-message', game.id, '1', '--yes'], { status: 1 })).stderr,
      /erased already/,
    );
    assertFields(await lastAct(), { act: 'delete-message', player: ana.id, game: game.id, message: 1 });
  });

  it('ends and unlists games', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const [game, table] = [await gameOf([ana, beto], { visibility: 'public' }), await ana.post('/v1/games')];
    assertFields((await adminJson('end-game', game.id)).result, { reason: 'abandoned', winner: null });
    assertFields((await adminJson('end-game', table.id)).result, { reason: 'cancelled' });
    await admin(['end-game', game.id, '--yes'], { status: 1 });
    assertFields(await lastAct(), { act: 'end-game', game: table.id });

    const listed = async () => idsOf((await ana.get(`/v1/games?player=${beto.id}`)).games);
    assert.deepEqual(await listed(), [game.id]);
    await admin(['unlist', game.id, '--yes']);
    assert.deepEqual(await listed(), []);
    assert.equal((await ana.get(at(game))).visibility, 'unlisted');
    await tablas(['verify', '--db', server.db]);
  });

  it('names what is wrong with its arguments, its token or its server', async (t) => {
    const other = createServer((_, response) => response.end('<html>')).listen(0, '127.0.0.1');
    await once(other, 'listening');
    t.after(() => other.close());
    for (const [args, status, message] of [
      [['ban', 'x'], 2, /Unknown command ban/],
      [['rename', 'x'], 2, /Usage: tablas admin rename PLAYER NAME/],
      [['erase', 'Ana María'], 2, /not a player's id/],
      [['recover', 'Ana'], 1, /a name, search/],
      [['delete-message', 'x', 'last'], 2, /SEQ must be/],
      [['log', '--url', 'tablas.example'], 2, /--url must be a URL/],
      [['log', '--admin-token', `${TOKEN}!`], 1, /not the server's --admin-token/],
      [['log', '--url', (await startServer(t)).url], 1, /no operator's routes/],
      [['log', '--url', `http://127.0.0.1:${other.address().port}`], 1, /not from Tablas/],
    ]) {
      assert.match((await admin(args, { status })).stderr, message);
    }
    assert.match((await admin(['log'], { status: 2, env: {} })).stderr, /--admin-token-file is required/);
  });

  it('is locked out, even with the right token, after many wrong ones', async (t) => {
    const guarded = await startServer(t, { flags: ['--admin-token', TOKEN], rateLimit: true });
    const ask = (token) => new Client(guarded, { token }).get('/v1/admin/log');
    await Promise.all(times(20, () => ask(TOKEN)));
    for (let n = 0; n < 10; n++) await refused(ask(TOKEN.slice(0, 10 + n)), 'unauthorized');
    await refused(ask(TOKEN), 'rate_limited');
  });
});
