import { randomHex } from '../api/hex.js';
import { change, get } from '../api/http.js';
import { poll } from '../api/poll.js';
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
    this.path = `/v1/games/${game.id}`;
    /** Indexed by seq. */
    this.frames = [emptyFrame(ruleset)];
  }

  /** @param {string} id */
  static async open(id) {
    const game = await get(`/v1/games/${id}`);
    const table = new Table(game, await get(`/v1/rulesets/${game.ruleset}`));
    await table.#catchUp();
    return table;
  }

  /** @param {number} firstSeat */
  #startPosition = (firstSeat) => {
    const [created] = this.events;
    return (created.type === 'game_created' && created.position) || this.ruleset.start_positions[firstSeat];
  };

  /**
   * Answers and long polls overlap and overtake each other: only the next event, or a newer state, counts.
   * @param {GameEvent[]} events
   * @param {Game} [game]
   */
  absorb(events, game) {
    for (const event of events) {
      if (event.seq !== this.events.length + 1) continue;
      this.events.push(event);
      this.frames.push(nextFrame(this.frames[event.seq - 1], event, this.#startPosition));
    }
    if (game && game.version >= this.game.version) this.game = game;
    this.dispatchEvent(new Event('change'));
  }

  async #catchUp() {
    while (this.events.length !== this.game.version) {
      if (this.events.length > this.game.version) this.absorb([], await get(this.path));
      else this.absorb((await get(`${this.path}/events?after=${this.events.length}`)).events);
    }
  }

  /** Keeps the copy current until the game ends. */
  async follow() {
    while (this.game.status !== 'finished' || this.events.length < this.game.version) {
      const { events, version } = await poll(`${this.path}/events`, this.events.length);
      // Only a database restored from a backup goes backwards, and then nothing held here is true.
      if (version < this.game.version && (await get(this.path)).version < this.game.version)
        return location.reload();
      this.absorb(events);
      await this.#catchUp();
    }
  }

  /** @param {Intent} intent */
  async #deliver({ action, body, key }) {
    try {
      const { events, ...game } = await change(`${this.path}/${action}`, body, key);
      this.absorb(events, game);
    } finally {
      keep(`intent:${this.game.id}`, null);
    }
  }

  /**
   * Rolls, moves or resigns. The request is written down first, so that it outlives this page.
   * @param {'roll' | 'moves' | 'resign'} action
   * @param {object} [fields]
   */
  async act(action, fields) {
    const intent = { action, body: { ...fields, expected_version: this.game.version }, key: randomHex() };
    keep(`intent:${this.game.id}`, intent);
    await this.#deliver(intent);
  }

  /** Sends again, under its own key, a request whose answer an earlier page never saw. */
  async resumeIntent() {
    const intent = recall(`intent:${this.game.id}`);
    if (intent) await this.#deliver(intent);
  }
}
