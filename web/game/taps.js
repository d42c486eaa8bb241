import { HAND } from '../api/games.js';
import { pointsAhead, stacksOf } from '../record/course.js';
import { counted, listed, spans } from '../record/words.js';

/**
 * A seat in the middle of its turn.
 * @typedef {object} Situation
 * @property {Ruleset} ruleset
 * @property {number} seat
 * @property {Preview} view
 * @property {number | null} selected where the counter that it has picked up stands
 */

/**
 * What a tap asks for: to pick a counter up or put it down; to move one by any of some runs of dice,
 * which the server will judge; or something that no die could do.
 * @typedef {{pick: number | null} | {from: number, runs: number[][], preface?: string} | {refusal: string}} Wish
 */

const NARROW_FROM_POINTS = 36;
const PICK_FIRST = 'Tap one of your ringed counters first, and then where it should go.';

/**
 * The shortest runs of dice that go a distance.
 * @param {number[]} dice
 * @param {number} distance
 * @param {boolean} mayOvershoot
 * @returns {number[][]}
 */
function runsFor(dice, distance, mayOvershoot) {
  const numbers = [...new Set(dice)].sort((a, b) => a - b);
  const enough = numbers.find((die) => die === distance || (mayOvershoot && die > distance));
  if (enough) return [[enough]];
  const runs = numbers
    .filter((die) => die < distance)
    .flatMap((die) => {
      const others = dice.filter((_, index) => index !== dice.indexOf(die));
      return runsFor(others, distance - die, mayOvershoot).map((rest) => [die, ...rest]);
    });
  return runs.filter((run) => runs.every((other) => run.length <= other.length));
}

/** @param {Preview} view */
function turnOver({ dice }) {
  const why =
    dice.length > 0 ? `No counter of yours can play the ${listed(dice)}` : 'All your dice are played';
  return { refusal: `${why}. Confirm your turn, or undo.` };
}

/** @param {Situation} situation */
const yourDice = ({ view }) => `you have ${listed(view.dice)} to play`;

/**
 * @param {Situation} situation
 * @param {number} from
 * @param {number} place the dish, or a point beyond the end of the track
 * @returns {Wish}
 */
function goingOff(situation, from, place) {
  const { ruleset, seat, view } = situation;
  const { home, exit } = ruleset.seats[seat];
  const needed = pointsAhead(ruleset, seat, from).length + 1;
  const exact = needed + exit.indexOf(place);
  const runs =
    exit.includes(place) && view.dice.includes(exact) ? [[exact]] : runsFor(view.dice, needed, true);
  if (runs.length > 0) return { from, runs };
  const strays = from === HAND || stacksOf(view.position, seat).some(({ point }) => !home.includes(point));
  if (home.length > 0 && strays)
    return {
      refusal: `Bring all your counters home, to points ${spans(home)}, before bearing off.`,
    };
  return { refusal: `That counter needs ${counted(needed, 'step')} to get off, and ${yourDice(situation)}.` };
}

/**
 * @param {Situation} situation
 * @param {number} from
 * @param {number} point
 * @returns {Wish}
 */
function goingTo(situation, from, point) {
  const { ruleset, seat, view } = situation;
  const distance = pointsAhead(ruleset, seat, from).indexOf(point) + 1;
  if (distance === 0)
    return { refusal: `Counters only go forward, as the arrow shows, and ${point} is behind.` };
  const runs = runsFor(view.dice, distance, false).filter(
    (run) => ruleset.traits.travels || run.length === 1,
  );
  if (runs.length > 0) return { from, runs };
  return { refusal: `Point ${point} is ${counted(distance, 'step')} on, and ${yourDice(situation)}.` };
}

/**
 * Has the server say why a counter has no move.
 * @param {Situation} situation
 * @param {number} from
 * @returns {Wish}
 */
const stuck = ({ view }, from) => ({ from, runs: [[view.dice[0]]], preface: 'That counter has no move. ' });

/**
 * Where each die names its own pile, one tap plays it.
 * @param {Situation} situation
 * @param {number} die
 * @returns {Wish}
 */
function playingPile({ ruleset, seat, view }, die) {
  if (!view.dice.includes(die))
    return { refusal: `That pile takes a ${die}, and you have ${listed(view.dice)} to play.` };
  return { from: view.position.hand[seat] > 0 ? HAND : ruleset.seats[seat].track[die - 1], runs: [[die]] };
}

/**
 * A finger is wider than a point of the largest boards, so the empty point beside a counter stands for it.
 * @param {Situation} situation
 * @param {number} point
 * @returns {Wish | undefined}
 */
function nearMiss({ ruleset, view }, point) {
  const { points } = ruleset.board;
  if (points < NARROW_FROM_POINTS || view.position.stacks.some((stack) => stack.point === point)) return;
  const beside = view.legal_moves.filter(({ from }) => [1, points - 1].includes(Math.abs(from - point)));
  if (new Set(beside.map(({ from }) => from)).size === 1) return { pick: beside[0].from };
}

/**
 * @param {Situation} situation
 * @param {number} place a point, the seat's hand or its dish for counters off
 * @returns {Wish}
 */
export function readTap(situation, place) {
  const { ruleset, seat, view, selected } = situation;
  const { track, exit } = ruleset.seats[seat];
  if (view.complete) return turnOver(view);

  if (ruleset.traits.piles && track.includes(place)) return playingPile(situation, track.indexOf(place) + 1);
  if (ruleset.traits.piles && place === ruleset.board.off) {
    const move = view.legal_moves.find(({ to }) => to === place);
    return move
      ? playingPile(situation, move.die)
      : { refusal: 'A die bears off from its own pile, once every pile is lowered.' };
  }

  const offered = view.legal_moves.filter(({ from, to }) => from === selected && to === place);
  if (selected !== null && offered.length > 0)
    return { from: selected, runs: [[Math.min(...offered.map(({ die }) => die))]] };
  if (view.legal_moves.every(({ from }) => from === place))
    return { refusal: 'That counter is picked up already, as no other can move. Tap a lit place.' };
  if (view.legal_moves.some(({ from }) => from === place)) return { pick: place === selected ? null : place };
  if (place === HAND)
    return view.position.hand[seat] > 0 ? stuck(situation, HAND) : { refusal: 'Your hand is empty.' };

  const isOff = place === ruleset.board.off || exit.includes(place);
  if (!isOff && !track.includes(place))
    return {
      refusal: `Your counters never come to ${place}: they use points ${spans(track)}.`,
    };

  const wish = selected === null ? null : (isOff ? goingOff : goingTo)(situation, selected, place);
  if (stacksOf(view.position, seat).some(({ point }) => point === place)) {
    // A counter in hand is picked up unasked, so a tap on another is seldom meant for a sum of dice.
    const meant = wish && 'runs' in wish && (selected !== HAND || wish.runs[0].length === 1);
    return meant ? wish : stuck(situation, place);
  }
  return wish ?? nearMiss(situation, place) ?? { refusal: PICK_FIRST };
}

/**
 * A tap on a die plays it with the counter that is picked up.
 * @param {Situation} situation
 * @param {number} die
 * @returns {Wish}
 */
export function readDieTap(situation, die) {
  const { ruleset, view, selected } = situation;
  if (!view.dice.includes(die)) return { refusal: `The ${die} is already played.` };
  if (view.complete) return turnOver(view);
  if (ruleset.traits.piles) return playingPile(situation, die);
  return selected === null ? { refusal: PICK_FIRST } : { from: selected, runs: [[die]] };
}
