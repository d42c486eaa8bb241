import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, gameOf, history, isFinished, play, step, times, waitForGame } from '../support/play.js';
import { blockade } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const brief = ({ type, seat, to_seat }) => [type, seat, to_seat].join(' ').trim();

describe('one absent player does not spoil the game for three', { concurrency: true }, () => {
  const server = useServer();
  let players;
  before(async () => (players = await server.players('Ana', 'Beto', 'Carmen', 'Diego')));

  async function assertFinishedWithout(seat, game) {
    assert.equal(game.result.reason, 'borne_off');
    assert.equal(game.result.ranking.at(-1), seat);
    assert.equal(game.seats[seat].status, 'left');
    assert.equal(game.position.hand[seat], 0);
    assert.ok(game.position.stacks.every((stack) => stack.seat !== seat));
    assertFields(await server.api.get(at(game, '/audit')), { ok: true, finished: true });
  }

  /** A game that three bots play while `seat` never acts. Gives its events from the first timeout on. */
  async function sleepThrough(seat, settings) {
    const seats = times(4, (n) => (n === seat ? 'me' : 'bot:random'));
    const created = await players[seat].post('/v1/games', { ...settings, seats, turn_seconds: 1 });
    await assertFinishedWithout(seat, await waitForGame(server.api, created, isFinished));
    const events = await history(server.api, created);
    const timeouts = events.filter(({ type }) => type === 'timed_out');
    assert.deepEqual(new Set(timeouts.map((timeout) => timeout.seat)), new Set([seat]));
    return events.slice(timeouts[0].seq - 1);
  }

  for (const seat of [0, 1, 2, 3]) {
    const [next, previous] = [(seat + 1) % 4, (seat + 3) % 4];
    const scene = blockade(seat, { short: true });
    const left = `seat_left ${seat}`;
    const passed = `dice_passed ${seat} ${next}`;

    for (const [when, first_seat, rolls, events, turn] of [
      ['before its roll', seat, false, [left], { roller: next, seat: next, action: 'roll' }],
      ['after its roll', seat, true, [left, passed], { roller: seat, seat: next, action: 'move' }],
      ['off turn', next, true, [left], { roller: next, seat: next, action: 'move' }],
      [
        'holding passed dice',
        previous,
        true,
        [left, passed],
        { roller: previous, seat: next, action: 'move' },
      ],
    ]) {
      it(`when seat ${seat} resigns ${when}`, async () => {
        const game = await gameOf(players, { ...scene, first_seat });
        if (rolls) await step(players, game);
        const resigned = await players[seat].post(at(game, '/resign'));
        assert.deepEqual(resigned.events.map(brief), events);
        assertFields(resigned.turn, turn);
        await assertFinishedWithout(seat, await play(players, resigned));
      });
    }

    for (const [when, first_seat, then] of [
      ['on its own turn', seat, `dice_rolled ${next}`],
      ['off turn, holding passed dice', previous, passed],
    ]) {
      it(`when seat ${seat} forfeits on time ${when}`, async () => {
        const events = await sleepThrough(seat, { ...scene, first_seat, on_timeout: 'forfeit' });
        assert.deepEqual(events.slice(0, 3).map(brief), [`timed_out ${seat}`, left, then]);
      });
    }

    it(`when a bot stands in for seat ${seat}, until it has missed three turns of its own`, async () => {
      const events = await sleepThrough(seat, blockade(seat));
      const afterTimeouts = events.filter((_, index) => events[index - 1]?.type === 'timed_out');
      assertFields(afterTimeouts[0], { type: 'moved', seat, by: 'bot' });
      assert.deepEqual(
        afterTimeouts
          .filter(({ type }) => type !== 'moved')
          .map(({ type, by, reason }) => [type, by ?? reason]),
        [...times(2, () => ['dice_rolled', 'bot']), ['seat_left', 'timeout']],
      );
    });
  }
});
