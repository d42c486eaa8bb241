// What the set-up forms hold, and the new game's settings that follow from it.
import { detailsForm, readDetails } from '../../ui/details.js';

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Bots rule out real dice. Real dice rule out a clock and autoplay, which are then left out of the settings. */
export class Setup {
  /** @type {string[]} */
  seats = [];
  /** @type {Record<string, unknown>} */
  options = {};
  allOthers = '';
  firstSeat = '';
  turnSeconds = '';
  onTimeout = 'bot';
  wantsRealDice = false;
  autoplay = false;
  isUnlisted = false;

  /**
   * @param {Ruleset} ruleset
   * @param {{keepsScore?: boolean, rival?: Person}} purpose whoever keeps score holds every seat
   */
  constructor(ruleset, { keepsScore = false, rival }) {
    this.keepsScore = keepsScore;
    this.rival = rival;
    this.details = detailsForm({ date: keepsScore ? today() : null });
    this.ruleset = ruleset;
    this.setRuleset(ruleset);
  }

  /** @param {Ruleset} ruleset its seats and options start afresh */
  setRuleset(ruleset) {
    this.ruleset = ruleset;
    this.seats = ruleset.seats.map(({ seat }) => (seat === 0 || this.keepsScore ? 'me' : 'invite'));
    if (this.rival) this.seats[1] = `player:${this.rival.id}`;
    this.options = Object.fromEntries(
      Object.entries(ruleset.options).map(([name, option]) => [name, option.default]),
    );
    this.allOthers = this.firstSeat = '';
    this.details.names = [];
  }

  /**
   * @param {number} seat
   * @param {string} occupant
   */
  setSeat(seat, occupant) {
    this.seats[seat] = occupant;
    this.allOthers = '';
    this.wantsRealDice &&= !this.hasBots;
  }

  /** @param {string} occupant */
  setAllOthers(occupant) {
    this.allOthers = occupant;
    if (occupant) this.seats = this.seats.map((each) => (each === 'me' ? each : occupant));
    this.wantsRealDice &&= !this.hasBots;
  }

  get hasBots() {
    return this.seats.some((seat) => seat.startsWith('bot:'));
  }

  get hasRealDice() {
    return this.keepsScore || this.wantsRealDice;
  }

  get hasClock() {
    return !this.hasRealDice && this.turnSeconds !== '';
  }

  /** Empty if the seats are to throw for it, which real dice rule out. */
  get beginner() {
    return this.firstSeat || (this.hasRealDice ? '0' : '');
  }

  get settings() {
    return {
      ruleset: this.ruleset.id,
      options: this.options,
      seats: this.seats,
      first_seat: this.beginner ? Number(this.beginner) : null,
      dice_source: this.hasRealDice ? 'manual' : 'server',
      turn_seconds: this.hasClock ? Number(this.turnSeconds) : null,
      on_timeout: this.onTimeout,
      autoplay: this.autoplay && !this.hasRealDice,
      visibility: this.isUnlisted ? 'unlisted' : 'public',
      details: readDetails(this.details, this.keepsScore ? this.ruleset.seats : undefined),
    };
  }
}
