import { HAND, isMyTurn } from '../api/games.js';
import { Problem, get, request } from '../api/http.js';
import { keep, recall } from '../api/storage.js';
import { messageOf } from '../ui/notices.js';

/**
 * The turn that the player is putting together. Every step goes to the server's preview, which says
 * what may follow and why a move may not: no rule is known here. Sends `change`.
 */
export class Draft extends EventTarget {
  /** @type {Move[]} */
  moves = [];
  /** Why the last thing tried was refused, or what the hint thinks. */
  remark = { text: '', isRefusal: false };
  busy = false;
  /** @type {Preview | null} */
  #preview = null;
  /** @type {number | null} */
  #picked = null;
  #version;

  /**
   * @param {import('./table.js').Table} table
   * @param {(move: Move) => void} onPlayed called once a drafted move has been drawn
   */
  constructor(table, onPlayed) {
    super();
    this.onPlayed = onPlayed;
    this.table = table;
    this.storageKey = `draft:${table.game.id}`;
    this.#version = table.game.version;
    table.addEventListener('change', () => {
      if (table.game.version === this.#version) return;
      this.#version = table.game.version;
      this.#set([], null);
      this.#say('');
    });
  }

  /** @returns {Preview} the table as the drafted moves would leave it */
  get view() {
    const { position, legal_moves, turn } = this.table.game;
    return this.#preview ?? { position, legal_moves, dice: turn?.dice ?? [], complete: false };
  }

  get sources() {
    return [...new Set(this.view.legal_moves.map(({ from }) => from))];
  }

  /** Where only one place has a counter that can move, it needs no tap. */
  get selected() {
    return this.sources.length === 1 ? this.sources[0] : this.#picked;
  }

  get choices() {
    return this.view.legal_moves.filter(({ from }) => from === this.selected).sort((a, b) => a.die - b.die);
  }

  get #track() {
    return this.table.ruleset.seats[this.table.game.turn?.seat ?? 0].track;
  }

  /** The selected counter's dice that the server does not offer, and the points that they count out to. */
  get barred() {
    const { selected, choices } = this;
    if (selected === null) return [];
    return this.view.dice
      .filter((die) => !choices.some((move) => move.die === die))
      .map((die) => this.#track[this.#track.indexOf(selected) + die])
      .filter((point) => point !== undefined);
  }

  /**
   * @param {Move[]} moves
   * @param {Preview | null} preview
   */
  #set(moves, preview) {
    this.moves = moves;
    this.#preview = preview;
    this.#picked = null;
    keep(this.storageKey, moves.length > 0 ? { version: this.#version, moves } : null);
  }

  /** @param {string} text */
  #say(text, isRefusal = false) {
    this.remark = { text, isRefusal };
  }

  /**
   * One thing at a time, so that a double tap does it once.
   * @param {() => Promise<unknown>} work
   */
  async #run(work) {
    if (this.busy) return;
    this.busy = true;
    this.#say('');
    this.dispatchEvent(new Event('change'));
    try {
      await work();
    } catch (error) {
      const stale = error instanceof Problem && error.code === 'stale_version';
      this.#say(
        stale ? 'The game moved on before that arrived, so it was not played.' : messageOf(error),
        true,
      );
    }
    this.busy = false;
    this.dispatchEvent(new Event('change'));
  }

  /**
   * @param {{from: number, die: number}[]} moves
   * @returns {Promise<Preview>}
   */
  #ask(moves) {
    return request('POST', `${this.table.path}/preview`, {
      body: { moves, expected_version: this.#version },
    });
  }

  /** @param {Move[]} moves */
  async #stage(moves) {
    const version = this.#version;
    const preview = moves.length > 0 ? await this.#ask(moves) : null;
    if (version === this.#version) this.#set(moves, preview);
  }

  /**
   * Has the server say what is wrong with moves that it did not offer.
   * @param {number} from
   * @param {number[]} dice
   */
  #explain(from, dice) {
    return this.#run(async () => {
      const refusals = [...new Set(dice)].map((die) =>
        this.#ask([...this.moves, { from, die }]).then(() => '', messageOf),
      );
      this.#say([...new Set(await Promise.all(refusals))].join(' '), true);
    });
  }

  /** Picks up what an earlier page left: first a request still unanswered, then moves not yet confirmed. */
  restore() {
    return this.#run(async () => {
      await this.table.resumeIntent();
      const saved = recall(this.storageKey);
      const stillStands = saved?.version === this.#version && isMyTurn(this.table.game);
      await this.#stage(stillStands ? saved.moves : []);
    });
  }

  /** @param {number | null} place */
  pick(place) {
    this.#picked = place;
    this.#say('');
    this.dispatchEvent(new Event('change'));
  }

  /**
   * A tap on the board plays a move, picks a counter up, puts it down, or asks why not.
   * @param {number} place
   */
  tap(place) {
    if (this.busy) return;
    const { selected, view } = this;
    const move = this.choices.find(({ to }) => to === place);
    if (move) return this.play(move);
    if (this.sources.includes(place)) return this.pick(place === selected ? null : place);

    const seat = this.table.game.turn?.seat;
    const holdsOwn = view.position.stacks.some((stack) => stack.point === place && stack.seat === seat);
    if (selected !== null && (!holdsOwn || this.barred.includes(place))) {
      const distance = this.#track.indexOf(place) - this.#track.indexOf(selected);
      if (distance > 0 && distance <= this.table.ruleset.dice.faces)
        return this.#explain(selected, [distance]);
    }
    if (holdsOwn || place === HAND) return this.#explain(place, view.dice.length > 0 ? view.dice : [1]);
    this.pick(null);
  }

  /** @param {Move} move */
  play(move) {
    return this.#run(async () => {
      await this.#stage([...this.moves, move]);
      if (this.moves.at(-1) !== move) return;
      this.dispatchEvent(new Event('change'));
      this.onPlayed(move);
    });
  }

  undo() {
    return this.#run(() => this.#stage(this.moves.slice(0, -1)));
  }

  /** Lays the best play out on the board, to confirm or undo. */
  hint() {
    return this.#run(async () => {
      const [best] = (await get(`${this.table.path}/hint`)).plays;
      await this.#stage(best.moves);
      this.#say(
        `The hard bot would play this, and puts your chance of winning at ${Math.round(best.win_chance * 100)}%.`,
      );
    });
  }

  /** @param {number[]} [dice] what real dice showed */
  roll(dice) {
    return this.#run(() => this.table.act('roll', { dice }));
  }

  confirm() {
    return this.#run(() => this.table.act('moves', { moves: this.moves }));
  }
}
