import { loadRuleset, pathOf } from '../api/games.js';
import { randomHex } from '../api/hex.js';
import { change, get } from '../api/http.js';
import { watchGame } from '../api/live.js';
import { keep, recall } from '../api/storage.js';
import { emptyFrame, nextFrame } from '../record/frames.js';

/** @typedef {{action: string, body: object, key: string}} Intent */

/** This browser's copy of one game: its state, its log and a frame for each event. Sends `change`. */
export class Table extends EventTarget {
  /** @type {GameEvent[]} */
  events = [];

  /**
   * @param {Game} game
   * @param {Ruleset} ruleset
   */
  constructor(game, ruleset) {
    super();
    this.game = game;
    this.ruleset = ruleset;
    this.path = pathOf(game);
    /** Indexed by seq. */
    this.frames = [emptyFrame(ruleset)];
  }

  /** @param {string} id */
  static async open(id) {
    const game = await get(pathOf({ id }));
    const table = new Table(game, await loadRuleset(game.ruleset, game.options));
    await table.#catchUp(game);
    return table;
  }

  /** The position that the game was given to start from, if any. */
  get givenStart() {
    const [created] = this.events;
    return created.type === 'game_created' ? created.position : null;
  }

  /**
   * Answers and refreshes overlap and overtake each other: only the next event, or a newer state, counts.
   * @param {GameEvent[]} events
   * @param {Game} [game]
   */
  absorb(events, game) {
    for (const event of events) {
      if (event.seq !== this.events.length + 1) continue;
      this.events.push(event);
      this.frames.push(nextFrame(event, this));
    }
    if (game && game.version >= this.game.version) this.game = game;
    this.dispatchEvent(new Event('change'));
  }

  /**
   * Takes a state together with the events that led to it, so that neither is ever shown alone.
   * @param {Game} game
   */
  async #catchUp(game) {
    const held = this.events.length;
    /** @type {GameEvent[]} */
    const events = [];
    while (held + events.length < game.version)
      events.push(...(await get(`${this.path}/events?after=${held + events.length}`)).events);
    this.absorb(events.slice(0, Math.max(0, game.version - held)), game);
  }

  /** Fetches the game even at the same version, since names, deadlines and offers are outside the log. */
  async refresh() {
    const held = this.game.version;
    const game = await get(this.path);
    // Only a database restored from a backup goes backwards, and then nothing held here is true.
    if (game.version < held) location.reload();
    else await this.#catchUp(game);
  }

  follow() {
    return watchGame(
      () => this.game,
      () => this.refresh(),
    );
  }

  /** @param {Intent} intent */
  async #deliver({ action, body, key }) {
    try {
      const { events, ...game } = await change(`${this.path}/${action}`, body, key);
      this.absorb(events, game);
      await this.#catchUp(game);
    } finally {
      keep(`intent:${this.game.id}`, null);
    }
  }

  /**
   * Rolls, moves, takes back or resigns. The request is written down first, so that it outlives this page.
   * A resignation stands whatever has been played meanwhile.
   * @param {'roll' | 'moves' | 'undo' | 'resign'} action
   * @param {object} [fields]
   */
  async act(action, fields) {
    const expected_version = action === 'resign' ? undefined : this.game.version;
    const intent = { action, body: { ...fields, expected_version }, key: randomHex() };
    keep(`intent:${this.game.id}`, intent);
    await this.#deliver(intent);
  }

  /** Sends again, under its own key, a request whose answer an earlier page never saw. */
  async resumeIntent() {
    const intent = recall(`intent:${this.game.id}`);
    if (intent) await this.#deliver(intent);
  }
}
