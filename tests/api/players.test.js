import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, Client, invalid, refused } from '../support/client.js';
import { allPages, at, idsOf, soloGame, step, times } from '../support/play.js';
import { useServer } from '../support/server.js';

describe('a player', () => {
  const server = useServer();

  it('keeps a name in any script, counted in characters', async () => {
    const names = ['李白', '🎲'.repeat(40), '👩‍👩‍👧', 'Doña Violante', 'ابن رشد', `Robert'); --"\\<b>%s`];
    names.push('🏴󠁧󠁢󠁷󠁬󠁳󠁿', '❤️', '1️⃣', 'می\u200cخواهم', 'क्\u200dष', 'น้ำ', 'Jose\u0301', '\u{1fae9}');
    for (const name of names) {
      const player = await server.player(name);
      assertFields(await player.get('/v1/me'), { id: player.id, name });
      assert.deepEqual((await soloGame(player)).seats[0].player, { id: player.id, name });
    }
  });

  it('has the white space round a name dropped', async () => {
    assert.equal((await server.player(' \u00a0Ana María\u3000 ')).name, 'Ana María');
  });

  it('cannot have an empty, overlong or control-laden name', async () => {
    const ana = await server.player();
    for (const name of [
      '',
      '   ',
      '\u3000',
      'a'.repeat(41),
      'A\nna',
      'A\u001b[2J',
      'A\u007f',
      'A\u009bna',
      7,
    ]) {
      await invalid(server.api.post('/v1/players', { name }), 'name');
      await invalid(ana.patch('/v1/me', { name }), 'name');
    }
  });

  it('cannot have a name with no visible character', async () => {
    const unseen = [
      ...'\u034f\u061c\u17b4\u180e\u200d\u2065\u2800\u3164\ufe0f\ufff9\u0301\u{e0020}\u{e0100}\u{1d173}',
    ];
    for (const name of [...unseen, unseen.join(' ')])
      await invalid(server.api.post('/v1/players', { name }), 'name');
  });

  it('shares a name without sharing an identity', async () => {
    const [first, second] = await server.players('Ana', 'Ana');
    assert.notEqual(first.id, second.id);
    assert.notEqual(first.token, second.token);
    assert.ok(first.id.length >= 16 && first.token.length >= 22);
  });

  it('is known only by a bearer token', async () => {
    const { id, token } = await server.player();
    const me = (authorization) => server.api.get('/v1/me', { authorization });
    for (const header of [token, `Basic ${token}`, 'Bearer', `Bearer ${id}`, `Bearer ${token}x`]) {
      await refused(me(header), 'unauthorized');
    }
    assert.equal((await me(`bearer ${token}`)).id, id);
  });

  it('is renamed in games already begun', async () => {
    const ana = await server.player();
    const game = await soloGame(ana);
    assertFields(await ana.patch('/v1/me', { name: 'Beatriz' }), { id: ana.id, name: 'Beatriz' });
    const renamed = await server.api.get(at(game));
    assert.equal(renamed.seats[0].player.name, 'Beatriz');
    assert.equal(renamed.head, game.head);
    assert.deepEqual((await ana.get(at(game, '/export'))).names, { [ana.id]: 'Beatriz' });
  });

  it('plays on from a second device, and shuts out a lost phone', async () => {
    const phone = await server.player();
    const game = await soloGame(phone);
    const added = await phone.post('/v1/me/tokens');
    const laptop = new Client(server, { token: added.token });
    const { tokens } = await laptop.get('/v1/me/tokens');
    assert.equal(tokens.length, 2);
    assert.deepEqual(idsOf(tokens.filter(({ current }) => current)), [added.id]);

    await laptop.delete(`/v1/me/tokens/${tokens.find(({ current }) => !current).id}`);
    await refused(step(phone, game), 'unauthorized');
    assert.equal((await step(laptop, game)).events[0].type, 'dice_rolled');
    assert.deepEqual(idsOf((await laptop.get('/v1/me/tokens')).tokens), [added.id]);
  });

  it("cannot revoke another's token", async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const [{ id }] = (await ana.get('/v1/me/tokens')).tokens;
    await refused(beto.delete(`/v1/me/tokens/${id}`), 'not_found');
    assert.equal((await ana.get('/v1/me')).id, ana.id);
  });

  it('holds up to a hundred tokens, listed by pages', async () => {
    const ana = await server.player();
    await Promise.all(times(99, () => ana.post('/v1/me/tokens')));
    await invalid(ana.post('/v1/me/tokens'), 'tokens');
    const tokens = await allPages(ana, '/v1/me/tokens?limit=30', 'tokens');
    assert.equal(tokens.length, 100);
    assert.equal(new Set(idsOf(tokens)).size, 100);
  });
});
