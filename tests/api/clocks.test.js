import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, eventually, gameOf, history, isFinished, play, sleep } from '../support/play.js';
import { soloGame, step, times, typesOf, waitForGame } from '../support/play.js';
import { sql } from '../support/program.js';
import { blockade } from '../support/scenes.js';
import { startServer, useServer } from '../support/server.js';

const secondsAfter = (event, seconds) => new Date(Date.parse(event.at) + seconds * 1000).toISOString();
const timeoutsIn = (events) => events.filter(({ type }) => type === 'timed_out');
const sleepUntil = (time, offsetMs) => sleep(Math.max(0, Date.parse(time) + offsetMs - Date.now()));
const DUEL = { ruleset: 'seys-dos-y-as', first_seat: 0 };

describe('the clock', { concurrency: true }, () => {
  const server = useServer();
  let ana, beto;
  before(async () => ([ana, beto] = await server.players('Ana', 'Beto')));

  it('gives the first turn its full time, however long the table took to fill', async () => {
    const game = await ana.post('/v1/games', { ...DUEL, seats: ['me', 'open'], turn_seconds: 1 });
    await sleep(1500);
    const started = await beto.post(at(game, '/seats'));
    assert.deepEqual(typesOf(started.events), ['seat_taken', 'game_started']);
    assert.equal(started.turn.deadline, secondsAfter(started.events[1], 1));
  });

  it('restarts for a new turn or passed dice, and for nothing else', async () => {
    const later = (game) => sleep(20).then(() => step(ana, game));
    const started = await soloGame(ana, { turn_seconds: 600, first_seat: 0 });
    const half = await later(await later(started));
    const bystander = await ana.post(at(half, '/resign'), { seat: 2 });
    for (const { turn } of [half, bystander]) assert.equal(turn.deadline, started.turn.deadline);
    const next = await later(bystander);
    assert.equal(next.turn.deadline, secondsAfter(next.events[0], 600));

    const passed = await later(await soloGame(ana, { ...blockade(1), turn_seconds: 600 }));
    assert.equal(passed.turn.deadline, secondsAfter(passed.events[1], 600));
  });

  it('fires once with nobody looking, not before the deadline', async () => {
    const game = await gameOf([ana, beto], { ...DUEL, turn_seconds: 1, on_timeout: 'forfeit' });
    const query = `SELECT 1 FROM games JOIN events ON game = number WHERE id = '${game.id}' AND type = 'game_finished'`;
    await sleepUntil(game.turn.deadline, 100);
    await eventually(async () => (await sql(server.db, query)).length > 0, 'the clock has fired');

    const events = await history(ana, game, game.version);
    assert.deepEqual(typesOf(events), ['timed_out', 'seat_left', 'game_finished']);
    assert.ok(events[0].at >= game.turn.deadline);
    assertFields(events[1], { seat: 0, reason: 'timeout' });
    assertFields(events[2], { reason: 'last_seat', winner: 1 });
  });

  it('has a bot finish a turn that was begun, without rolling again', async () => {
    const half = await step(ana, await step(ana, await soloGame(ana, { turn_seconds: 4, first_seat: 0 })));
    await waitForGame(ana, half, ({ version }) => version > half.version);
    const [timeout, moved] = await history(ana, half, half.version);
    assertFields(timeout, { type: 'timed_out', seat: 0 });
    assertFields(moved, { type: 'moved', seat: 0, die: half.turn.dice[0], by: 'bot' });
  });

  it('forgives two timeouts when the player comes back', async () => {
    const game = await ana.post('/v1/games', { ...DUEL, seats: ['me', 'bot:random'], turn_seconds: 2 });
    await waitForGame(ana, game, ({ turn }) => turn.number === 5);
    await ana.post(at(game, '/roll'));
    const { result } = await waitForGame(ana, game, isFinished);
    assert.equal(timeoutsIn(await history(ana, game)).length, 2 + 3);
    assertFields(result, { reason: 'last_seat', winner: 1 });
    assertFields(await ana.get(at(game, '/audit')), { ok: true });
  });

  it('lets a move that races it either land or be refused, never both', async () => {
    const outcomes = new Set();
    const race = async (n) => {
      await sleep(n * 30);
      const game = await step(ana, await soloGame(ana, { turn_seconds: 4, first_seat: 0 }));
      const body = { moves: game.turn.dice.map((die) => ({ from: 0, die })), expected_version: game.version };
      await sleepUntil(game.turn.deadline, (n - 12) * Math.abs(n - 12));
      const answer = await ana.send('POST', at(game, '/moves'), { body });
      await waitForGame(ana, game, ({ turn }) => turn.number > 1);

      const events = await history(ana, game, game.version);
      const ofSeat = events.filter(({ seat }) => seat === 0).map(({ type, by }) => by ?? type);
      if (answer.status === 200) assert.deepEqual(ofSeat, ['player', 'player']);
      else assert.deepEqual([answer.body.code, ...ofSeat], ['stale_version', 'timed_out', 'bot', 'bot']);
      outcomes.add(answer.status);
    };
    await eventually(async () => {
      await Promise.all(times(25, race));
      return outcomes.size === 2;
    }, 'the move and the clock have each won a race');
  });

  it('gives a whole turn of grace after an outage, and then fires once', async (t) => {
    const own = await startServer(t);
    const players = await own.players('Ana', 'Beto');
    const settings = { ...DUEL, turn_seconds: 4, on_timeout: 'forfeit' };
    const [absent, returning] = await Promise.all(times(2, () => gameOf(players, settings)));
    await own.kill();
    await sleepUntil(returning.turn.deadline, 300);
    const restarted = { at: new Date().toISOString() };
    await own.start();

    const played = await play(players, returning, { until: ({ turn }) => turn.seat === 1 });
    assert.equal(played.status, 'active');
    await waitForGame(own.api, absent, isFinished);
    await own.restart();
    const timeouts = timeoutsIn(await history(own.api, absent));
    assert.equal(timeouts.length, 1);
    assert.ok(timeouts[0].at >= secondsAfter(restarted, 4));
  });
});
