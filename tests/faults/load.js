// Players who keep playing through any fault, as a good frontend does, and remember what they were told.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { allPages, at, eventually, history, idsOf, RULESETS, seatsOf } from '../support/play.js';
import { seededPicker, sleep, step, times } from '../support/play.js';
import { jsonLines, tablas } from '../support/program.js';

export const LONG = process.env.TABLAS_LONG === '1';

const MOST_TRIES = 400;

/** The first four games, and between them the others' new ways to end, pass and throw again. */
const GAMES = [...RULESETS, 'tablas-astronomicas', 'fallas', 'buffa-cortesa', 'medio-emperador', 'doblet'];
const SIDES = [1, 2, 3, 4, 5, 6];
const CHANCES = times(100, (n) => n);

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
    const ruleset = GAMES[table % GAMES.length];
    const settings = { ruleset, seats: times(seatsOf(ruleset), () => 'me'), autoplay: table % 3 === 0 };
    if (ruleset === 'seys-dos-y-as') settings.dice_source = 'manual';
    for (let game; !this.#stopping;) {
      game = await this.#insist(this.#chooseRequest(game, settings, pick));
      if (!this.games.has(game.id)) this.games.set(game.id, []);
      this.games.get(game.id).push(...game.events);
      this.events += game.events.length;
    }
  }

  /** Chosen once, so that each retry is the same request. */
  #chooseRequest(game, settings, pick) {
    const post = (path, body) => (key) => this.player.post(path, body, key);
    const chance = pick(CHANCES);
    if (game?.status !== 'active')
      return game && chance < 50 ? post(at(game, '/rematch'), {}) : post('/v1/games', settings);
    if (chance === 0) return post(at(game, '/abandon'), {});
    if (settings.dice_source && game.turn.action === 'roll')
      return post(at(game, '/roll'), { dice: times(3, () => pick(SIDES)) });
    if (settings.dice_source && chance < 15) return post(at(game, '/undo'), {});
    const move = pick(game.legal_moves);
    return (key) => step(this.player, game, () => move, key);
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
