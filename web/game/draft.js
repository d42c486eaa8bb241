import { isOffline } from '../api/connection.js';
import { HAND, isMyTurn } from '../api/games.js';
import { isRefusal } from '../api/http.js';
import { keep, recall } from '../api/storage.js';
import { loadHint, preview } from '../api/study.js';
import { pointsAhead } from '../record/course.js';
import { messageOf } from '../ui/notices.js';
import { readDieTap, readTap } from './taps.js';

/** @typedef {{moves: Move[], view: Preview}} Rehearsal moves, and the table as they would leave it */

/** A tap that comes sooner than this after the last is the same gesture, and needs no answer. */
const PATIENCE_MS = 400;

/** @param {Rehearsal} rehearsal */
const outcome = ({ view }) => JSON.stringify([view.position, [...view.dice].sort()]);

/**
 * The turn that the player is putting together. Every step goes to the server's preview, which says
 * what may follow and why a move may not: no rule is known here. Sends `change`, and then `played`
 * with the moves that a tap has added.
 */
export class Draft extends EventTarget {
  /** @type {Move[]} */
  moves = [];
  /** @type {number[]} real dice, as far as they have been tapped in */
  thrown = [];
  /** Why the last thing tried was refused, or what the hint thinks. */
  remark = { text: '', refused: false };
  /** Whether the moves are a hint's. */
  hinted = false;
  /** @type {number | null} */
  #busySince = null;
  /** @type {Move[] | null} the player's own moves, which a hint has replaced */
  #displaced = null;
  /** @type {Preview | null} */
  #preview = null;
  /** @type {number | null} */
  #picked = null;
  #version;

  /** @param {import('./table.js').Table} table */
  constructor(table) {
    super();
    this.table = table;
    this.storageKey = `draft:${table.game.id}`;
    this.#version = table.game.version;
    table.addEventListener('change', () => {
      if (table.game.version === this.#version) return;
      this.#version = table.game.version;
      this.thrown = [];
      this.#set([], null);
      this.#say('');
    });
  }

  get busy() {
    return this.#busySince !== null;
  }

  get seat() {
    return this.table.game.turn?.seat ?? 0;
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

  /** The selected counter's moves; or all of them where each die names its own pile. */
  get choices() {
    const { piles } = this.table.ruleset.traits;
    return this.view.legal_moves
      .filter(({ from }) => piles || from === this.selected)
      .sort((a, b) => a.die - b.die);
  }

  /** The points that the selected counter's other dice count out to, which the server does not offer. */
  get barred() {
    const { selected, choices } = this;
    if (selected === null || (selected !== HAND && !this.table.ruleset.traits.travels)) return [];
    const ahead = pointsAhead(this.table.ruleset, this.seat, selected);
    return this.view.dice
      .filter((die) => die <= ahead.length && !choices.some((move) => move.die === die))
      .map((die) => ahead[die - 1]);
  }

  get #situation() {
    const { seat, view, selected } = this;
    return { ruleset: this.table.ruleset, seat, view, selected };
  }

  /**
   * @param {Move[]} moves
   * @param {Preview | null} view
   */
  #set(moves, view) {
    this.moves = moves;
    this.#preview = view;
    this.#picked = this.#displaced = null;
    this.hinted = false;
    keep(this.storageKey, moves.length > 0 ? { version: this.#version, moves } : null);
  }

  /** @param {string} text */
  #say(text, refused = false) {
    this.remark = { text, refused };
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }

  /** @param {string} why */
  refuse(why) {
    this.#say(why, true);
    this.#changed();
  }

  /** Whether an answer is awaited. What a tap means depends on that answer, so none is kept for later. */
  #mustWait() {
    if (this.#busySince === null) return false;
    const cause = isOffline()
      ? 'you are offline, and your last one is waiting'
      : 'your last one is still on its way';
    if (performance.now() - this.#busySince > PATIENCE_MS) this.refuse(`That tap was not taken: ${cause}.`);
    return true;
  }

  /**
   * One thing at a time, so that a double tap does it once.
   * @param {() => Promise<string | void>} work gives a remark, or throws a refusal
   */
  async #run(work) {
    if (this.#mustWait()) return;
    this.#busySince = performance.now();
    this.#say('');
    this.#changed();
    try {
      this.#say((await work()) ?? '');
    } catch (error) {
      this.#say(messageOf(error), true);
    }
    this.#busySince = null;
    this.#changed();
  }

  /**
   * @param {{from: number, die: number}[]} moves
   * @returns {Promise<Preview>}
   */
  #ask(moves) {
    return preview(this.table.game, moves, { expected_version: this.#version });
  }

  /** @param {Move[]} moves */
  async #stage(moves) {
    const version = this.#version;
    const view = moves.length > 0 ? await this.#ask(moves) : null;
    if (version === this.#version) this.#set(moves, view);
  }

  /**
   * Takes one counter through a run of dice, without showing it.
   * @param {number} start
   * @param {number[]} run
   * @returns {Promise<Rehearsal>} or else the server's reason why not
   */
  async #rehearse(start, run) {
    let { moves, view } = this;
    let from = start;
    for (const die of run) {
      const after = await this.#ask([...moves, { from, die }]);
      const move = /** @type {Move} */ (
        view.legal_moves.find((each) => each.from === from && each.die === die)
      );
      [moves, view, from] = [[...moves, move], after, move.to];
    }
    return { moves, view };
  }

  /**
   * @param {number} from
   * @param {number[][]} runs orders of dice that all end at one place
   * @param {string} [preface] to a refusal
   */
  #try(from, runs, preface = '') {
    return this.#run(async () => {
      const [version, before] = [this.#version, this.moves.length];
      const tries = await Promise.allSettled(runs.map((run) => this.#rehearse(from, run)));
      const rehearsals = tries.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
      if (rehearsals.length === 0) {
        const { reason } = /** @type {PromiseRejectedResult} */ (tries[0]);
        throw isRefusal(reason, 'illegal_move') ? new Error(preface + reason.message) : reason;
      }
      if (new Set(rehearsals.map(outcome)).size > 1)
        throw new Error('It matters which die goes first on the way there, so play one at a time.');
      if (version !== this.#version) return;
      this.#set(rehearsals[0].moves, rehearsals[0].view);
      this.#changed();
      this.dispatchEvent(new CustomEvent('played', { detail: this.moves.slice(before) }));
    });
  }

  /** @param {import('./taps.js').Wish} wish */
  #grant(wish) {
    if (this.#mustWait()) return;
    if ('pick' in wish) this.pick(wish.pick);
    else if ('refusal' in wish) this.refuse(wish.refusal);
    else this.#try(wish.from, wish.runs, wish.preface);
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
    this.#changed();
  }

  /** @param {number} place */
  tap(place) {
    this.#grant(readTap(this.#situation, place));
  }

  /** @param {number} die */
  tapDie(die) {
    this.#grant(readDieTap(this.#situation, die));
  }

  /** @param {Move} move one that is offered */
  play({ from, die }) {
    return this.#try(from, [[die]]);
  }

  /** @param {number[]} dice */
  setThrown(dice) {
    if (this.#mustWait()) return;
    this.thrown = dice;
    this.pick(null);
  }

  /** Whether anything is tapped in or laid out that the server has not been sent. */
  get hasSteps() {
    return this.moves.length + this.thrown.length > 0;
  }

  /** Takes back the latest step: one of the draft's while there is any, and then one of the log's. */
  undo() {
    if (!this.hasSteps) return this.#run(() => this.table.act('undo'));
    if (this.thrown.length > 0) return this.setThrown(this.thrown.slice(0, -1));
    return this.#run(() => this.#stage(this.#displaced ?? this.moves.slice(0, -1)));
  }

  /** Lays the best play out on the board, to confirm or undo. */
  hint() {
    return this.#run(async () => {
      const own = this.hinted ? (this.#displaced ?? []) : this.moves;
      const [{ moves, win_chance }] = await loadHint(this.table.game);
      await this.#stage(moves);
      const agrees = own.every(
        ({ from, die }, index) => moves[index]?.from === from && moves[index].die === die,
      );
      this.hinted = this.moves === moves;
      this.#displaced = agrees || !this.hinted ? null : own;
      const chance = `With this play the bot puts your chance of winning at ${Math.round(win_chance * 100)}%.`;
      return agrees ? chance : `${chance} It replaces your own moves: Undo brings them back.`;
    });
  }

  /** @returns {Promise<Preview | undefined>} what the dice tapped in would lead to, unless that is refused */
  async suppose() {
    /** @type {Preview | undefined} */
    let view;
    await this.#run(async () => {
      view = await preview(this.table.game, [], { dice: this.thrown, expected_version: this.#version });
    });
    return view;
  }

  roll() {
    return this.#run(() => this.table.act('roll', this.thrown.length > 0 ? { dice: this.thrown } : {}));
  }

  confirm() {
    return this.#run(() => this.table.act('moves', { moves: this.moves }));
  }
}
