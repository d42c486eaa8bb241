import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, Client, invalid, refused } from '../support/client.js';
import { at, gameOf, history, step } from '../support/play.js';
import { tablas } from '../support/program.js';
import { useServer } from '../support/server.js';

const NAME = 'Urraca the Forgotten';
const WORDS = 'words to be unsaid';

describe('erasing a player', () => {
  const server = useServer();
  const games = {};
  let gone, second, beto, carmen, etag;

  before(async () => {
    [gone, beto, carmen] = await server.players(NAME, 'Beto', 'Carmen');
    second = new Client(server, await gone.post('/v1/me/tokens'));
    games.finished = await gameOf([beto, gone]);
    await beto.post(at(games.finished, '/resign'));
    games.duel = await gameOf([gone, beto]);
    games.four = await gameOf([beto, gone, carmen, gone], { first_seat: 1 });
    games.created = await gone.post('/v1/games');
    games.joined = await beto.post('/v1/games', { seats: ['me', 'open', `player:${gone.id}`, 'open'] });
    await gone.post(at(games.joined, '/seats'), { seat: 1 });
    await gone.post(at(games.duel, '/messages'), { text: WORDS });
    await beto.post(at(games.duel, '/messages'), { text: 'Farewell' });
    ({ etag } = (await beto.send('GET', at(games.finished))).headers);
    await gone.delete('/v1/me');
  });

  it('revokes all their tokens', async () => {
    for (const device of [gone, second]) await refused(device.get('/v1/me'), 'unauthorized');
  });

  it('resigns each seat that they held, and the others play on', async () => {
    assertFields((await beto.get(at(games.duel))).result, { reason: 'last_seat', winner: 1 });
    const four = await beto.get(at(games.four));
    assert.deepEqual(
      four.seats.map(({ status }) => status),
      ['playing', 'left', 'playing', 'left'],
    );
    assertFields((await step(carmen, four)).events[0], { type: 'dice_rolled', seat: 2 });
  });

  it('cancels the games that they were setting up, and frees their other seats', async () => {
    assertFields((await beto.get(at(games.created))).result, { reason: 'cancelled' });
    assert.deepEqual(
      (await beto.get(at(games.joined))).seats.map(({ status }) => status),
      ['playing', 'open', 'invite', 'open'],
    );
  });

  it('leaves their name and chat in no answer', async () => {
    const routes = ['', '?at=3', '/events', '/export', '/export?format=text', '/audit', '/messages'];
    const paths = Object.values(games).flatMap((game) => routes.map((route) => at(game, route)));
    const texts = [(await tablas(['export', '--db', server.db])).stdout];
    for (const path of [...paths, '/v1/games', '/v1/me/games', `/v1/games?player=${gone.id}`]) {
      texts.push((await beto.send('GET', path)).text);
    }
    for (const text of texts) assert.ok(!text.includes(NAME) && !text.includes(WORDS), text);
    const { messages } = await beto.get(at(games.duel, '/messages'));
    assert.deepEqual(
      messages.map(({ text }) => text),
      ['Farewell'],
    );
  });

  it('makes cached copies of their games stale', async () => {
    const game = await beto.get(at(games.finished), { 'if-none-match': etag });
    assert.deepEqual(game.seats[1].player, { id: gone.id, name: null });
  });

  it('leaves them open to no more challenges', async () => {
    await invalid(
      beto.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', `player:${gone.id}`] }),
      'seats[1]',
    );
  });

  it('leaves every log as it was, and still verifying', async () => {
    for (const game of Object.values(games)) {
      assert.equal((await history(beto, game))[game.version - 1].hash, game.head);
      assertFields(await beto.get(at(game, '/audit')), { ok: true });
    }
    await tablas(['verify', '--db', server.db]);
  });
});
