import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, refused } from '../support/client.js';
import { at, play, soloGame } from '../support/play.js';
import { readData, scratchFile, sql, tablas } from '../support/program.js';
import { forge, sha256 } from '../support/record.js';
import { dozeCanesArchive, timeAfter } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const sample = readData('sample-game.json');
const seqOf = (wanted) => sample.events.find(wanted).seq;
const [CREATED, SEATED, STARTED, ROLL, MOVE, END] = [1, 2, 6, 7, 8, sample.events.length];
const CAPTURE = seqOf(({ captured }) => captured?.length);
const PASS = seqOf(({ type }) => type === 'dice_passed');
const OTHER_SECRET = 'ab'.repeat(32);

const set = (seq, fields) => (events) => Object.assign(events[seq - 1], fields);
const drop = (seq) => (events) => events.splice(seq - 1, 1);
const both = (first, second) => (events) => [first(events), second(events)];

// What was done, the check that fails, the first bad event, and perhaps what the report must say.
const CAREFUL_FORGERIES = [
  ['loaded dice', set(ROLL, { dice: [5, 7] }), 'dice', ROLL, /7\D+5/],
  ['a loaded throw for who begins', (events) => (events[STARTED - 1].opening[0][2] = 2), 'dice', STARTED],
  ["a player's entropy changed", set(SEATED, { entropy: '0123abce' }), 'dice', STARTED],
  ['a secret that was not the committed one', set(END, { secret: OTHER_SECRET }), 'dice', END, /commitment/],
  [
    'another secret with its own commitment',
    both(
      set(END, { secret: OTHER_SECRET }),
      set(CREATED, { commitment: sha256(Buffer.from(OTHER_SECRET, 'hex')) }),
    ),
    'dice',
    STARTED,
  ],
  ['a withheld secret', set(END, { secret: null }), 'dice', END, /secret/],
  ['a throw skipped', set(ROLL, { roll: 3 }), 'rules', ROLL],
  ['the wrong seat beginning', set(STARTED, { first_seat: 0 }), 'rules', STARTED],
  ['a move with a die not thrown', set(MOVE, { die: 6, to: 24 }), 'rules', MOVE],
  ['a move on during the opening', set(MOVE + 1, { from: 1, to: 6 }), 'rules', MOVE + 1],
  ['a move that lands elsewhere', set(MOVE, { to: 2 }), 'rules', MOVE],
  ['a move out of turn', set(MOVE, { seat: 0, to: 7 }), 'rules', MOVE],
  ['a roll out of turn', set(ROLL, { seat: 0 }), 'rules', ROLL],
  ['a die left unplayed', drop(MOVE + 1), 'rules', MOVE + 1],
  ['an invented capture', set(MOVE, { captured: [{ seat: 0, count: 1 }] }), 'rules', MOVE, /captured/],
  ['a capture left out', set(CAPTURE, { captured: [] }), 'rules', CAPTURE, /captured/],
  ['a missing pass', drop(PASS), 'rules', PASS, /dice_passed/],
  ['another winner', set(END, { winner: 1, ranking: [1, 2, 0, 3] }), 'rules', END],
  ['another ranking', set(END, { ranking: [2, 3, 0, 1] }), 'rules', END],
  ['an end before the winning move', drop(END - 1), 'rules', END - 1],
  [
    'play after the end',
    (events) => events.push({ ...events[ROLL - 1], at: events.at(-1).at }),
    'rules',
    END + 1,
  ],
  ["a person's move put down to a bot", set(MOVE, { by: 'bot' }), 'rules', MOVE],
  ['autoplay in a game without it', set(MOVE, { by: 'auto' }), 'rules', MOVE],
  [
    'a timeout in a game without a clock',
    (events) => events.splice(STARTED, 0, { type: 'timed_out', at: events[STARTED].at, seat: 3 }),
    'rules',
    ROLL,
  ],
  [
    "a stranger in the creator's seat",
    both(
      set(CREATED, { seats: ['me', 'open', 'open', 'open'] }),
      set(SEATED, { player: 'AAAAAAAAAAAAAAAA' }),
    ),
    'rules',
    SEATED,
  ],
  ['a field smuggled into an event', set(MOVE, { note: 'x' }), null, MOVE],
  ['an event of an unknown type', set(MOVE, { type: 'doubled' }), null, MOVE],
  ['rules of a later version', set(CREATED, { rules_version: 2 }), null, CREATED, /rules_version/],
];

// These leave the hashes as they were.
const CARELESS_FORGERIES = [
  ['an altered time', set(MOVE, { at: sample.events[MOVE].at }), MOVE],
  ['an altered hash', set(END, { hash: '0'.repeat(64) }), END],
  ['a missing event', drop(MOVE), MOVE],
  ['two events swapped', (events) => events.splice(MOVE - 1, 2, events[MOVE], events[MOVE - 1]), MOVE],
];

function forfeitArchive(ms) {
  const secret = OTHER_SECRET;
  const commitment = sha256(Buffer.from(secret, 'hex'));
  return dozeCanesArchive(
    { dice_source: 'server', commitment, turn_seconds: 60, on_timeout: 'forfeit' },
    [
      { type: 'timed_out', seat: 0 },
      { type: 'seat_left', seat: 0, reason: 'timeout' },
      { type: 'game_finished', reason: 'last_seat', winner: 1, ranking: [1, 0], secret },
    ].map((event) => ({ ...event, at: timeAfter(ms) })),
  );
}

describe('the audit', { concurrency: 4 }, () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  const verify = async (archive, status) =>
    JSON.parse((await tablas(['verify', '--json', scratchFile(archive)], { status })).stdout);

  /** The command and the import route must both name the event, and nothing may be stored. */
  async function assertCaught(archive, check, seq, detail = /\w/) {
    const report = await verify(archive, 1);
    const shown = JSON.stringify(report);
    assertFields(report, { ok: false, ...(check && { [check]: 'failed' }) }, shown);
    if (check && check !== 'chain') assert.equal(report.chain, 'ok', shown);
    assert.equal(report.problem.seq, seq, shown);
    assert.match(report.problem.detail, detail);
    await refused(ana.post('/v1/games/import', archive), 'invalid_archive', { seq });
  }

  for (const [what, change, ...expected] of CAREFUL_FORGERIES) {
    it(`catches ${what}, though every hash is right`, () => assertCaught(forge(sample, change), ...expected));
  }

  for (const [what, change, seq] of CARELESS_FORGERIES) {
    it(`catches ${what} by the chain`, () => {
      const archive = structuredClone(sample);
      change(archive.events);
      return assertCaught(archive, 'chain', seq);
    });
  }

  it('accepts a timeout on the deadline, and catches one a millisecond early', async () => {
    assertFields(await verify(forfeitArchive(60_000), 0), { ok: true });
    await assertCaught(forfeitArchive(59_999), 'rules', 5);
  });

  it('catches a real choice that is put down to autoplay', async () => {
    const game = await play(ana, await soloGame(ana, { ruleset: 'seys-dos-y-as', autoplay: true }));
    const archive = await ana.get(at(game, '/export'));
    const { seq } = archive.events.find(({ by }) => by === 'player');
    await assertCaught(forge(archive, set(seq, { by: 'auto' })), 'rules', seq);
  });

  it('catches a seat freed by a stranger', async () => {
    const archive = readData('fixtures/doze-canes.json');
    const { seq } = archive.events.find(({ type }) => type === 'seat_freed');
    await assertCaught(forge(archive, set(seq, { player: 'AAAAAAAAAAAAAAAA' })), 'rules', seq);
  });

  it('asks of a bot only that its moves are legal', async () => {
    const archive = forge(sample, (events) => {
      set(SEATED + 1, { player: null, bot: 'hard' })(events);
      for (const event of events) if (event.by && event.seat === 1) event.by = 'bot';
    });
    assertFields(await verify(archive, 0), { ok: true });
  });

  it('lets a failed import store nothing', async () => {
    await assertCaught(forge(sample, set(END, { winner: 0 })), 'rules', END);
    const stored = await sql(server.db, `SELECT seq FROM events WHERE hash = x'${sample.events[0].hash}'`);
    assert.deepEqual(stored, []);
  });
});
