import { emptyFrame, nextFrame } from './frames.js';

/** A copy of one game: its state, its log and a frame for each event. Sends `change`. */
export class GameRecord extends EventTarget {
  /** @type {GameEvent[]} */
  events = [];

  /**
   * @param {Game} game
   * @param {{ruleset: Ruleset, layout: ServedLayout}} board
   */
  constructor(game, { ruleset, layout }) {
    super();
    this.game = game;
    this.ruleset = ruleset;
    this.layout = layout;
    /** Indexed by seq. */
    this.frames = [emptyFrame(ruleset)];
  }

  /** The position that the game was given to start from, if any. */
  get givenStart() {
    const [created] = this.events;
    return created?.type === 'game_created' ? created.position : null;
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
}
