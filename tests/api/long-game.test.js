import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, refused } from '../support/client.js';
import { at, soloGame, step, times } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import { useServer } from '../support/server.js';
import { openSocket, requestHead } from '../support/socket.js';

describe('a game of 5,000 turns', () => {
  const server = useServer();
  const archive = endlessArchive();
  let long;

  /** How many rolls and moves of another game are answered while `start()` is at work. */
  async function movesDuring(start) {
    const beto = await server.player('Beto');
    let game = await step(beto, await soloGame(beto, { ruleset: 'el-mundo' }));
    let [count, isDone] = [0, false];
    const work = start().finally(() => (isDone = true));
    for (; !isDone && game.status === 'active'; count++) game = await step(beto, game);
    await work;
    return count;
  }

  it("is imported as a draw, while others' moves go through", async () => {
    const { token } = await server.player();
    const body = JSON.stringify(archive);
    const headers = [`Authorization: Bearer ${token}`, `Content-Length: ${body.length}`];
    const upload = await openSocket(server);
    await upload.write(requestHead('POST /v1/games/import', ...headers) + body.slice(0, -1));

    const moves = await movesDuring(() => upload.write('}').then(() => upload.answer));
    const answer = await upload.answer;
    assert.equal(answer.status, 201, answer.body.slice(0, 500));
    long = JSON.parse(answer.body);
    assertFields(long, { version: 15005, result: { reason: 'turn_limit', winner: null, ranking: [] } });
    assert.ok(moves >= 4, `only ${moves} moves were answered`);
  });

  it("is audited while others' moves go through", async () => {
    const audit = async () =>
      assertFields(await server.api.get(at(long, '/audit')), { ok: true, events: 15005 });
    const moves = await movesDuring(() => Promise.all(times(3, audit)));
    assert.ok(moves >= 6, `only ${moves} moves were answered`);
  });

  it('gives its history a thousand events at a time', async () => {
    const expected = { events: archive.events.slice(14000, 15000), version: 15005, more: true };
    assert.deepEqual(await server.api.get(at(long, '/events?after=14000')), expected);
  });

  it('is not drawn a turn early', async () => {
    const request = (await server.player()).post('/v1/games/import', endlessArchive(4999));
    await refused(request, 'invalid_archive', { seq: 15002 });
  });
});
