// Players who keep playing through any fault, as a good frontend does, and remember what they were told.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { allPages, eventually, history, idsOf, RULESETS, SEAT_COUNTS } from '../support/play.js';
import { seededPicker, sleep, step, times } from '../support/play.js';
import { jsonLines, tablas } from '../support/program.js';

export const LONG = process.env.TABLAS_LONG === '1';

const MOST_TRIES = 400;

const isOutage = (error) =>
  /^(unavailable|ECONNRESET|ECONNREFUSED|EPIPE)$/.test(error.answer?.body.code ?? error.code);

export class Load {
  /** Every acknowledged event, by game. */
  games = new Map();
  events = 0;
  /** Requests that got a 503 or no answer, and were sent again. */
  retries = 0;
  #gate;
  #stopping = false;
  #playing;

  /** Plays `tables` games at once, with `player` in every seat. */
  constructor(player, tables) {
    this.player = player;
    this.#playing = Promise.all(times(tables, (table) => this.#play(table)));
    this.#playing.catch(() => {}); // Reported by whoever waits next.
  }

  until(condition, what) {
    return Promise.race([this.#playing, eventually(condition, what)]);
  }

  advance(events) {
    const goal = this.events + events;
    return this.until(() => this.events >= goal, `${events} more events are acknowledged`);
  }

  /** Sends nothing new while `downtime` runs: a port that is given up may become another program's. */
  async holdDuring(downtime) {
    this.#gate = downtime();
    await this.#gate;
  }

  /** Requires that `verify --db` passes, and finds all that has been acknowledged. */
  async assertNoneLost() {
    const { stdout } = await tablas(['verify', '--db', this.player.server.db, '--json']);
    const audits = new Map(jsonLines(stdout).map((audit) => [audit.game, audit]));
    for (const [id, events] of this.games) {
      const { seq, hash } = events.at(-1);
      const stored = audits.get(id);
      assert.ok(stored?.events >= seq, `game ${id} has ${stored?.events} of ${seq} acknowledged events`);
      if (stored.events === seq) assert.equal(stored.head, hash);
    }
  }

  /** Sees each last request through, and requires that exactly what was acknowledged is stored. */
  async finish() {
    this.#stopping = true;
    await this.#playing;
    const stored = await allPages(this.player, '/v1/me/games?limit=200');
    assert.deepEqual(idsOf(stored).sort(), [...this.games.keys()].sort());
    for (const [id, events] of this.games) assert.deepEqual(await history(this.player, { id }), events);
  }

  async #play(table) {
    const pick = seededPicker(table);
    const ruleset = RULESETS[table % RULESETS.length];
    const settings = { ruleset, seats: times(SEAT_COUNTS[ruleset], () => 'me'), autoplay: table % 3 === 0 };
    for (let game; !this.#stopping;) {
      const move = game && pick(game.legal_moves);
      game = await this.#insist((key) =>
        game?.status === 'active'
          ? step(this.player, game, () => move, key)
          : this.player.post('/v1/games', settings, key),
      );
      if (!this.games.has(game.id)) this.games.set(game.id, []);
      this.games.get(game.id).push(...game.events);
      this.events += game.events.length;
    }
  }

  async #insist(send) {
    const key = { 'idempotency-key': randomUUID() };
    for (let tries = 1; ; tries++) {
      await this.#gate;
      assert.ok(this.player.server.pid, 'the server has been stopped for good');
      try {
        return await send(key);
      } catch (error) {
        if (!isOutage(error) || tries === MOST_TRIES) throw error;
        this.retries++;
        await sleep(25);
      }
    }
  }
}
