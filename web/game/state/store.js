import { loadChoices } from '../../api/analysis.js';
import { sleep } from '../../api/connection.js';
import { isMyTurn, loadBoard, mySeats, pathOf } from '../../api/games.js';
import { randomHex } from '../../api/hex.js';
import { change, get } from '../../api/http.js';
import { keep, orLastSeen } from '../../api/last-seen.js';
import { watchGame } from '../../api/live.js';
import { readStored, writeStored } from '../../api/storage.js';
import { range } from '../../board/geometry.js';
import { GameRecord } from '../../record/game-record.js';

/** @typedef {{action: string, body: object, key: string}} PendingRequest */

const EVENTS_A_PAGE = 1000;
const LONGEST_WAIT_FOR_ANSWER_MS = 1000;
const KEEP_AFTER_MS = 500;

/**
 * The events after the first `held`, up to the game's version. Their pages are fetched at once.
 * @param {Game} game
 * @param {number} held
 * @returns {Promise<GameEvent[]>}
 */
async function loadEvents(game, held) {
  const starts = range(Math.max(0, Math.ceil((game.version - held) / EVENTS_A_PAGE)));
  const pages = await Promise.all(
    starts.map((page) => get(`${pathOf(game)}/events?after=${held + page * EVENTS_A_PAGE}`)),
  );
  return pages.flatMap(({ events }) => events).filter(({ seq }) => seq <= game.version);
}

/** A game's record that follows the server, and sends it what the player does. */
export class GameStore extends GameRecord {
  /** @type {Promise<unknown>} settles when this page's latest request has been answered */
  #delivery = Promise.resolve();
  /** The version in that answer, until the stream has told of it too. */
  #answered = 0;
  #keepTimer = 0;

  /**
   * @param {Game} game
   * @param {{ruleset: Ruleset, layout: ServedLayout}} board
   */
  constructor(game, board) {
    super(game, board);
    this.path = pathOf(game);
    this.addEventListener('change', () => {
      clearTimeout(this.#keepTimer);
      if (mySeats(this.game).length > 0) this.#keepTimer = setTimeout(() => this.#keep(), KEEP_AFTER_MS);
    });
  }

  /**
   * @param {string} id
   * @param {(store: GameStore) => void} onLongHistory gets the game without its events, if those will take a while
   */
  static async open(id, onLongHistory) {
    async function load() {
      /** @type {Game} */
      const game = await get(pathOf({ id }));
      const [board, events] = [loadBoard(game.ruleset, game.options), loadEvents(game, 0)];
      if (game.version > 2 * EVENTS_A_PAGE) onLongHistory(new GameStore(game, await board));
      return { game, board: await board, events: await events };
    }
    const { game, board, events } = await orLastSeen(`game/${id}`, load(), false);
    const store = new GameStore(game, board);
    store.apply(events);
    return store;
  }

  get isMyTurn() {
    return isMyTurn(this.game);
  }

  loadChoices = () => loadChoices(this.game);

  #keep() {
    const { game, ruleset, layout, events } = this;
    if (events.length === game.version) keep(`game/${game.id}`, { game, board: { ruleset, layout }, events });
  }

  /**
   * Fetches the events that led to a game, and applies both at once, so that they never disagree on view.
   * @param {Game} game
   */
  async #catchUp(game) {
    this.apply(await loadEvents(game, this.events.length), game);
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
