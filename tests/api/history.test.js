import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid } from '../support/client.js';
import { at, history, seededPicker, soloGame, step, without } from '../support/play.js';
import { blockade } from '../support/scenes.js';
import { useServer } from '../support/server.js';

describe("a game's history", () => {
  const server = useServer();
  const states = [];
  let ana, game;

  before(async () => {
    ana = await server.player();
    const pick = seededPicker(3);
    states.push((game = await soloGame(ana, { ...blockade(1, { short: true }), turn_seconds: 3600 })));
    while (game.status === 'active') states.push((game = await step(ana, game, pick)));
  });

  it('is the events of every change, joined up', async () => {
    const events = states.flatMap((state) => state.events);
    assert.deepEqual(await history(server.api, game), events);
  });

  it('comes in pages that say whether there is more', async () => {
    const { version } = game;
    const events = await history(ana, game);
    const page = (query) => server.api.get(at(game, `/events?${query}`));
    assert.deepEqual(await page('after=2&limit=3'), { events: events.slice(2, 5), version, more: true });
    assert.deepEqual(await page(`after=${version - 3}&limit=3`), {
      events: events.slice(-3),
      version,
      more: false,
    });
    for (const after of [version, version + 100]) {
      assert.deepEqual(await page(`after=${after}`), { events: [], version, more: false });
    }
    for (const query of ['limit=0', 'limit=1001', 'after=-1', 'wait=61', 'wait=-1']) {
      await invalid(page(query), query.split('=')[0]);
    }
  });

  it('gives the game exactly as it stood after each change', async () => {
    for (const state of states) {
      assert.deepEqual(await server.api.get(at(game, `?at=${state.version}`)), without(state, 'events'));
    }
  });

  it('has no turn where the next event follows by rule', async () => {
    const [rolled, passed] = states[1].events;
    assert.equal(passed.type, 'dice_passed');
    for (const seq of [rolled.seq, game.version - 1]) {
      const expected = { status: 'active', turn: null, legal_moves: [], result: null, secret: null };
      assertFields(await server.api.get(at(game, `?at=${seq}`)), expected);
    }
    assertFields(await server.api.get(at(game, '?at=1')), { status: 'waiting', version: 1 });
  });

  it('has no moment before the first event or after the last', async () => {
    for (const seq of [0, game.version + 1, 'last'])
      await invalid(server.api.get(at(game, `?at=${seq}`)), 'at');
  });
});

describe("a game's ETag", () => {
  const server = useServer();
  const read = (game, tag, route) =>
    server.api.send('GET', at(game, route), { headers: tag ? { 'if-none-match': tag } : {} });

  it('spares a client the body until a move or a rename', async () => {
    const ana = await server.player();
    const game = await soloGame(ana);
    let { etag } = (await read(game)).headers;
    for (const change of [() => step(ana, game), () => ana.patch('/v1/me', { name: 'Ann' })]) {
      const unchanged = await read(game, etag);
      assert.equal(unchanged.status, 304);
      assertFields(unchanged.headers, { etag, 'access-control-allow-origin': '*' });
      await change();
      const changed = await read(game, etag);
      assert.equal(changed.status, 200);
      assert.notEqual(changed.headers.etag, etag);
      ({ etag } = changed.headers);
    }
  });

  it('is matched in a list, as a weak tag or by a star, but not for another moment', async () => {
    const game = await soloGame(await server.player());
    const { etag } = (await read(game)).headers;
    for (const tag of [`"other", ${etag}`, `W/${etag.replace('W/', '')}`, '*']) {
      assert.equal((await read(game, tag)).status, 304, tag);
    }
    assert.equal((await read(game, etag, '?at=1')).status, 200);
  });
});
