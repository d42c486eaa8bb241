import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid } from '../support/client.js';
import { at, soloGame, typesOf, without } from '../support/play.js';
import { position } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const duel = (...seats) => ({ ruleset: 'doze-canes', seats });

const BAD_SETTINGS = [
  ['ruleset', { ruleset: 'backgammon' }, /four-seasons.*doze-canes/],
  ['options.odd_stack', { options: { odd_stack: 'two' } }, /all.*one/],
  ['options.dice', { options: { dice: 4 } }],
  ['options.start', { options: { start: 'hand' } }],
  ['options.dice', { ruleset: 'el-mundo', options: { dice: '2' } }],
  ['options.must_capture', { ruleset: 'el-mundo', options: { must_capture: 1 } }],
  ['options', { options: [] }],
  ['seats', { seats: ['me', 'open'] }],
  ['seats', duel('me', 'me', 'me', 'me', 'me')],
  ['seats[1]', duel('me', 'anyone'), /invite.*open/],
  ['seats[1]', duel('me', 'bot:perfect')],
  ['seats[1]', duel('me', 'player:AAAAAAAAAAAAAAAA')],
  ['seats[0]', duel(0, 'me')],
  ['entropy', { entropy: 'ABCD' }],
  ['entropy', { entropy: 'a:b' }],
  ['entropy', { entropy: 'a'.repeat(65) }],
  ['visibility', { visibility: 'private' }, /public.*unlisted/],
  ['dice_source', { dice_source: 'client' }, /server.*manual/],
  ['first_seat', { ruleset: 'doze-canes', first_seat: 2 }],
  ['autoplay', { autoplay: 'true' }],
  ['turn_seconds', { turn_seconds: 0 }],
  ['turn_seconds', { turn_seconds: 2592001 }, /2,?592,?000/],
  ['on_timeout', { on_timeout: 'wait' }, /bot.*forfeit/],
  ['autoplay', { dice_source: 'manual', autoplay: true }],
  ['turn_seconds', { dice_source: 'manual', turn_seconds: 60 }],
  ['seats', { dice_source: 'manual', ...duel('me', 'bot:easy') }],
];

const NONE = [0, 0, 0, 0];
// prettier-ignore
const BAD_POSITIONS = {
  'a counter too few': ['four-seasons', [], [11, 12, 12, 12], NONE],
  'a counter too many': ['four-seasons', [[1, 0, 1]], [12, 12, 12, 12], NONE],
  'a count that wraps round in a byte': ['four-seasons', [[1, 0, 257]], [11, 12, 12, 12], NONE],
  'a negative count': ['four-seasons', [], [13, 12, 12, 12], [-1, 0, 0, 0]],
  'hands for the wrong number of seats': ['four-seasons', [], [12, 12], [0, 0]],
  'a counter off its track': ['four-seasons', [[13, 0, 1]], [11, 12, 12, 12], NONE],
  'a stack given twice': ['four-seasons', [[1, 0, 1], [1, 0, 1]], [10, 12, 12, 12], NONE],
  'two colours on a point': ['four-seasons', [[8, 0, 1], [8, 1, 2]], [11, 10, 12, 12], NONE],
  'a seat that has already won': ['el-mundo', [], [0, 12, 12, 12], [12, 0, 0, 0]],
  'a seat that the ruleset lacks': ['doze-canes', [[1, 2, 1]], [12, 12], [0, 0]],
  'a counter off in doze-canes': ['doze-canes', [], [11, 12], [1, 0]],
  'three on a point in doze-canes': ['doze-canes', [[1, 0, 3]], [9, 12], [0, 0]],
  'three pairs in doze-canes': ['doze-canes', [[1, 0, 2], [2, 0, 2], [3, 0, 2]], [6, 12], [0, 0]],
};

describe('creating a game', () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  it('by default seats the creator at four-seasons, with three seats to invite', async () => {
    const { status, headers, body: game } = await ana.send('POST', '/v1/games');
    assert.deepEqual([status, headers.location], [201, at(game)]);
    const settings = {
      ruleset: 'four-seasons',
      rules_version: 1,
      options: { counters: 12, dice: 2, faces: 7, odd_stack: 'all', opening: 'all', players: 4 },
      creator: ana.id,
      dice_source: 'server',
      autoplay: false,
      turn_seconds: null,
      on_timeout: 'bot',
    };
    assertFields(game, { ...settings, status: 'waiting', visibility: 'public', imported: false, version: 2 });
    assertFields(game, {
      turn: null,
      legal_moves: [],
      result: null,
      secret: null,
      head: game.events[1].hash,
    });
    assertFields(game.events[0], {
      ...settings,
      options: { odd_stack: 'all', opening: 'all' },
      game: game.id,
      seats: ['me', 'invite', 'invite', 'invite'],
      commitment: game.commitment,
      first_seat: null,
      position: null,
      at: game.created_at,
    });
    assertFields(game.events[1], { type: 'seat_taken', seat: 0, player: ana.id, bot: null, entropy: '' });
    assert.deepEqual(await server.api.get(headers.location), without(game, 'events'));
  });

  it('shows every counter in hand until it is known who begins', async () => {
    const game = await ana.post('/v1/games', { ruleset: 'seys-dos-y-as' });
    assert.deepEqual(game.position, position([], [15, 15], [0, 0]));
  });

  it('starts it at once when every seat is filled', async () => {
    const game = await soloGame(ana, { ruleset: 'doze-canes', entropy: 'c0ffee', first_seat: 1 });
    assert.deepEqual(typesOf(game.events), ['game_created', 'seat_taken', 'seat_taken', 'game_started']);
    for (const taken of game.events.slice(1, 3)) assert.equal(taken.entropy, 'c0ffee');
    assertFields(game.events[3], { first_seat: 1, opening: [] });
    assert.deepEqual(game.turn, { number: 1, roller: 1, seat: 1, action: 'roll', dice: [], deadline: null });
  });

  it('lets seat 0 begin with manual dice or a start position', async () => {
    const manual = await soloGame(ana, { dice_source: 'manual' });
    assertFields(manual, { commitment: null, secret: null });
    const given = position([[8, 0, 1], [8, 1, 2]], [5, 10, 12, 12], [6, 0, 0, 0]); // prettier-ignore
    const placed = await soloGame(ana, { options: { odd_stack: 'one' }, position: given });
    assert.deepEqual([placed.position, placed.events[0].position], [given, given]);
    for (const game of [manual, placed]) assertFields(game.events.at(-1), { first_seat: 0, opening: [] });
  });

  for (const [field, settings, allowed = /./] of BAD_SETTINGS) {
    it(`names ${field} in ${JSON.stringify(settings)}`, async () => {
      assert.match((await invalid(ana.post('/v1/games', settings), field)).detail, allowed);
    });
  }

  for (const [what, [ruleset, ...parts]] of Object.entries(BAD_POSITIONS)) {
    it(`refuses a position with ${what}`, async () => {
      const { body } = await ana.send('POST', '/v1/games', {
        body: { ruleset, position: position(...parts) },
      });
      assert.match(`${body.code} ${body.field}`, /^invalid_field position/);
    });
  }

  it('lets two colours share a point only in numbers that captures can leave', async () => {
    const shared = (first, second) => {
      const stacks = [first, second].map((count, seat) => [8, seat, count]);
      const given = position(stacks, [12 - first, 12 - second, 12, 12], NONE);
      return ana.post('/v1/games', { options: { odd_stack: 'one' }, position: given });
    };
    assert.equal((await shared(4, 4)).status, 'waiting');
    await invalid(shared(4, 5), 'position');
  });

  it('stores nothing when it refuses', async () => {
    const beto = await server.player('Beto');
    for (const [field, settings] of BAD_SETTINGS) await invalid(beto.post('/v1/games', settings), field);
    assert.deepEqual(await beto.get('/v1/me/games'), { games: [], next: null });
  });
});
