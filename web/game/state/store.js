import { sleep } from '../../api/connection.js';
import { loadBoard, pathOf } from '../../api/games.js';
import { randomHex } from '../../api/hex.js';
import { change, get } from '../../api/http.js';
import { watchGame } from '../../api/live.js';
import { readStored, writeStored } from '../../api/storage.js';
import { emptyFrame, nextFrame } from '../../record/frames.js';

/** @typedef {{action: string, body: object, key: string}} PendingRequest */

const LONGEST_WAIT_FOR_ANSWER_MS = 1000;

/** This browser's copy of one game: its state, its log and a frame for each event. Sends `change`. */
export class GameStore extends EventTarget {
  /** @type {GameEvent[]} */
  events = [];
  /** @type {Promise<unknown>} settles when this page's latest request has been answered */
  #delivery = Promise.resolve();
  /** The version in that answer, until the stream has told of it too. */
  #answered = 0;

  /**
   * @param {Game} game
   * @param {{ruleset: Ruleset, layout: ServedLayout}} board
   */
  constructor(game, { ruleset, layout }) {
    super();
    this.game = game;
    this.ruleset = ruleset;
    this.layout = layout;
    this.path = pathOf(game);
    /** Indexed by seq. */
    this.frames = [emptyFrame(ruleset)];
  }

  /** @param {string} id */
  static async open(id) {
    const game = await get(pathOf({ id }));
    const store = new GameStore(game, await loadBoard(game.ruleset, game.options));
    await store.#catchUp(game);
    return store;
  }

  /** The position that the game was given to start from, if any. */
  get givenStart() {
    const [created] = this.events;
    return created.type === 'game_created' ? created.position : null;
  }

  /**
   * Replies can arrive twice or out of order, so only the next event and a newer game are taken.
   * @param {GameEvent[]} events
   * @param {Game} [game]
   */
  apply(events, game) {
    for (const event of events) {
      if (event.seq !== this.events.length + 1) continue;
      this.events.push(event);
      this.frames.push(nextFrame(event, this));
    }
    if (game && game.version >= this.game.version) this.game = game;
    this.dispatchEvent(new Event('change'));
  }

  /**
   * Fetches the events that led to a game, and applies both at once, so that they never disagree on view.
   * @param {Game} game
   */
  async #catchUp(game) {
    const held = this.events.length;
    /** @type {GameEvent[]} */
    const events = [];
    while (held + events.length < game.version)
      events.push(...(await get(`${this.path}/events?after=${held + events.length}`)).events);
    this.apply(events.slice(0, Math.max(0, game.version - held)), game);
  }

  /** Fetches the game even at the same version, since names, deadlines and offers are outside the log. */
  async refresh() {
    const held = this.game.version;
    const game = await get(this.path);
    // Only a database restored from a backup goes backwards, and then this copy is useless.
    if (game.version < held) location.reload();
    else await this.#catchUp(game);
  }

  follow() {
    return watchGame(
      () => this.game,
      () => this.refresh(),
      (version) => this.#isNews(version),
    );
  }

  /**
   * The stream also tells of this page's own requests, often just before their answers arrive. A second
   * mention of a version is news, of something outside the log.
   * @param {number} version
   */
  async #isNews(version) {
    await Promise.race([this.#delivery, sleep(LONGEST_WAIT_FOR_ANSWER_MS)]);
    if (version !== this.#answered) return version >= this.game.version;
    this.#answered = 0;
    return false;
  }

  /** @param {PendingRequest} pending */
  async #deliver({ action, body, key }) {
    try {
      const { events, ...game } = await change(`${this.path}/${action}`, body, key);
      this.#answered = game.version;
      this.apply(events, game);
      await this.#catchUp(game);
    } finally {
      writeStored(`intent:${this.game.id}`, null);
    }
  }

  /**
   * Rolls, moves, takes back or resigns. The request is stored first, so that it survives a reload.
   * A resignation stands whatever has been played meanwhile.
   * @param {'roll' | 'moves' | 'undo' | 'resign'} action
   * @param {object} [fields]
   */
  async act(action, fields) {
    const expected_version = action === 'resign' ? undefined : this.game.version;
    const pending = { action, body: { ...fields, expected_version }, key: randomHex() };
    writeStored(`intent:${this.game.id}`, pending);
    const delivery = this.#deliver(pending);
    this.#delivery = Promise.allSettled([delivery]);
    await delivery;
  }

  get hasPending() {
    return readStored(`intent:${this.game.id}`) !== null;
  }

  /** Sends again, under its own key, a request whose answer an earlier page never saw. */
  async resendPending() {
    const pending = readStored(`intent:${this.game.id}`);
    if (pending) await this.#deliver(pending);
  }
}
