import { readStored, writeStored } from '../../api/storage.js';
import { isNotable } from '../../record/sentences.js';
import { redraw } from '../../ui/render.js';

/** Milliseconds for a counter to make one move. */
export const PACES = { leisurely: 800, steady: 450, brisk: 200, instant: 0 };

/** A view that is more events behind than this jumps to the present. */
const LONGEST_BACKLOG = 60;
const FASTEST_REPLAY_MS = 40;

/**
 * How long an event stays in view, as a multiple of the pace.
 * @param {GameEvent} event
 * @param {Ruleset} ruleset
 */
function displayTime(event, ruleset) {
  if (event.type === 'taken_back') return 0.5;
  if (isNotable(event, ruleset)) return 4.5;
  return event.type === 'game_started' ? 2 : 1.35;
}

/**
 * Which moment of the game is on view. Bots answer in milliseconds, so live play is a replay too,
 * one that waits at the end of the log. Sends `change`; then `step` if the view has gone on by one
 * event, and `seek` if the viewer chose the moment.
 */
export class Playback extends EventTarget {
  /** @type {'live' | 'paused' | 'replaying'} */
  mode = 'live';
  /** The player's own moves up to this seq were seen in preview, and are not shown twice. */
  previewedThrough = 0;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {import('../../record/game-record.js').GameRecord} store
   * @param {number} cursor the seq on view
   */
  constructor(store, cursor) {
    super();
    this.store = store;
    this.cursor = cursor;
    /** The furthest seq shown, so that the move list gives nothing away. */
    this.reached = cursor;
    this.hasShownResult = store.game.result !== null;
    const pace = readStored('pace');
    /** @type {keyof typeof PACES} */
    this.pace = Object.hasOwn(PACES, pace) ? pace : 'steady';
    store.addEventListener('change', () => this.advance());
  }

  get lastSeq() {
    return this.store.events.length;
  }

  /** The latest event on view. */
  get event() {
    return this.store.events[this.cursor - 1];
  }

  get moveMs() {
    return PACES[this.pace];
  }

  /** Whether the latest event has been shown. After a roll or a take-back, the player may act at once. */
  get atPresent() {
    const settled = this.#timer === undefined || ['dice_rolled', 'taken_back'].includes(this.event.type);
    return (
      this.mode === 'live' &&
      this.cursor === this.lastSeq &&
      this.lastSeq === this.store.game.version &&
      settled
    );
  }

  /** @param {keyof typeof PACES} pace */
  setPace(pace) {
    this.pace = pace;
    writeStored('pace', pace);
  }

  /** @param {number} seq */
  #show(seq) {
    this.cursor = seq;
    this.reached = this.mode === 'live' ? Math.max(this.reached, seq) : this.lastSeq;
    this.hasShownResult ||= this.event.type === 'game_finished';
    this.dispatchEvent(new Event('change'));
    redraw();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Shows the next event, unless one is still being shown. */
  advance() {
    if (this.mode === 'paused' || this.#timer !== undefined) return this.#show(this.cursor);
    const { events } = this.store;
    const live = this.mode === 'live';
    if (live && (document.hidden || this.lastSeq - this.cursor > LONGEST_BACKLOG)) this.cursor = this.lastSeq;
    while (live && this.cursor < this.previewedThrough && events[this.cursor]?.type === 'moved')
      this.cursor++;
    if (this.cursor === this.lastSeq) {
      this.mode = 'live';
      return this.#show(this.lastSeq);
    }
    const event = events[this.cursor];
    const ms = Math.max(this.moveMs * displayTime(event, this.store.ruleset), live ? 0 : FASTEST_REPLAY_MS);
    this.#timer = setTimeout(() => {
      this.#stop();
      this.advance();
    }, ms);
    this.#show(event.seq);
    this.dispatchEvent(new Event('step'));
  }

  /**
   * Pauses at an event. The last one is the present, and follows the game again.
   * @param {number} seq
   */
  seek(seq) {
    const target = Math.max(1, Math.min(seq, this.lastSeq));
    const isStep = target === this.cursor + 1;
    this.#stop();
    this.mode = target === this.lastSeq ? 'live' : 'paused';
    this.#show(target);
    if (isStep) this.dispatchEvent(new Event('step'));
    this.dispatchEvent(new Event('seek'));
  }

  /** Replays from here, or from the first throw if this is the end. */
  replay() {
    this.#stop();
    this.mode = 'replaying';
    if (this.cursor === this.lastSeq)
      this.cursor = Math.max(
        1,
        this.store.events.findIndex(({ type }) => type === 'game_started'),
      );
    this.advance();
    this.dispatchEvent(new Event('seek'));
  }
}
