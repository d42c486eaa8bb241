import { loadAnalysis } from '../../api/study.js';

/** A play that gives up less than this is as good as the best, for all that the bot can tell. */
const LEAST_LOSS = 0.005;
const LEAST_BLUNDER = 0.02;
const BLUNDERS_PER_SEAT = 3;

/** @param {AnalysedTurn} turn */
export const hadBetter = ({ loss }) => loss >= LEAST_LOSS;

/** The server's analysis of the game, once the viewer has asked for it. Sends `change`. */
export class Review extends EventTarget {
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {number | null} from 0 to 1, while it is being worked out */
  progress = null;
  /** The game's version when the analysis was asked for. */
  version = 0;
  /** @type {AnalysedTurn[]} each seat's costliest turns, the worst first */
  worst = [];

  /** @param {number | null} progress */
  #report(progress) {
    this.progress = progress;
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Game} game */
  async load(game) {
    this.#report(0);
    try {
      const analysis = await loadAnalysis(game, (progress) => this.#report(progress));
      const blunders = analysis.turns
        .filter(({ loss }) => loss >= LEAST_BLUNDER)
        .sort((a, b) => b.loss - a.loss);
      this.worst = game.seats.flatMap(({ seat }) =>
        blunders.filter((turn) => turn.seat === seat).slice(0, BLUNDERS_PER_SEAT),
      );
      this.analysis = analysis;
      this.version = game.version;
    } finally {
      this.#report(null);
    }
  }

  /**
   * The turn that is about to be played at a moment.
   * @param {number} seq
   */
  turnAt(seq) {
    return this.analysis?.turns.find((turn) => turn.seq === seq);
  }
}
