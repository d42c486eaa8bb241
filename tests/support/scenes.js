// Positions and archives that are built by hand, so that they owe nothing to the server.
import { times } from './play.js';
import { rechain } from './record.js';

/** A position, from [point, seat, count] triples. */
export const position = (stacks, hand, off) => ({
  stacks: stacks
    .map(([point, seat, count]) => ({ point, seat, count }))
    .sort((a, b) => a.point - b.point || a.seat - b.seat),
  hand,
  off,
});

/**
 * Settings for a four-seasons game in which the seat before `holder` begins and cannot enter, so that
 * any roll passes to `holder`. With `short`, most counters are off already.
 */
export function blockade(holder, { short = false } = {}) {
  const [blocker, roller] = [(holder + 2) % 4, (holder + 3) % 4];
  const stacks = [...times(6, (n) => [6 * roller + 1 + n, blocker, 2]), [6 * holder + 1, holder, 2]];
  const onBoard = (seat) => ({ [blocker]: 12, [holder]: 2 })[seat] ?? 0;
  const hand = times(4, (seat) => Math.min(12 - onBoard(seat), short ? 2 : 12));
  const off = times(4, (seat) => 12 - onBoard(seat) - hand[seat]);
  return { ruleset: 'four-seasons', first_seat: roller, position: position(stacks, hand, off) };
}

const START = Date.parse('2026-01-31T09:00:00.000Z');
export const timeAfter = (ms) => new Date(START + ms).toISOString();

/** The archive of a doze-canes game between two seats of one player, in which White begins. */
export function dozeCanesArchive(settings, play) {
  const player = 'q7Lw2xNf0aZk4RbT';
  const events = [
    {
      type: 'game_created',
      game: 'Hd5sY1cVm8pJe3Gu',
      creator: player,
      ruleset: 'doze-canes',
      rules_version: 1,
      options: {},
      seats: ['me', 'me'],
      dice_source: 'manual',
      commitment: null,
      first_seat: 0,
      position: null,
      autoplay: false,
      turn_seconds: null,
      on_timeout: 'bot',
      ...settings,
    },
    ...times(2, (seat) => ({ type: 'seat_taken', seat, player, bot: null, entropy: '' })),
    { type: 'game_started', first_seat: 0, opening: [] },
    ...play,
  ];
  const timed = events.map((event) => ({ at: timeAfter(0), ...event }));
  return { format: 'tablas-game', format_version: 1, names: { [player]: 'Ana' }, events: rechain(timed) };
}

/** A drawn game of 15,005 events: the seats capture each other on points 1 and 2 until the turn limit. */
export function endlessArchive(turns = 5000) {
  const turn = (roll) => {
    const seat = roll % 2;
    const captured = roll === 0 ? [] : [{ seat: 1 - seat, count: 1 }];
    return [
      { type: 'dice_rolled', seat, roll, dice: [1, 2], by: 'player' },
      ...[1, 2].map((die) => ({ type: 'moved', seat, from: 0, die, to: die, captured, by: 'player' })),
    ];
  };
  const draw = { type: 'game_finished', reason: 'turn_limit', winner: null, ranking: [], secret: null };
  return dozeCanesArchive({}, [...times(turns, turn).flat(), draw]);
}
