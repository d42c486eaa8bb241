import { HAND } from '../../api/games.js';
import { pointsAhead, stacksOf } from '../../record/ruleset.js';
import { pointRanges } from '../../record/sentences.js';
import { andList } from '../../text/format.js';
import { t } from '../../text/messages.js';

/**
 * A seat in the middle of its turn.
 * @typedef {object} TurnState
 * @property {Ruleset} ruleset
 * @property {number} seat
 * @property {Preview} preview
 * @property {number | null} selected where the counter that it has picked up stands
 */

/**
 * What a tap asks for: to pick a counter up or put it down; to move one by any of some runs of dice, which the
 * server's choices will judge; or something that no die could do. `explain` names moves whose rule is to be given too.
 * @typedef {{from?: number, die?: number}} Attempts
 * @typedef {{pick: number | null, explain?: Attempts} | {from: number, runs: number[][]} | {refusal: string, explain?: Attempts}} TapMeaning
 */

const NARROW_FROM_POINTS = 36;

const pickFirst = () => ({ refusal: t('tap_pick_first') });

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

/**
 * @param {Preview} preview
 * @param {Attempts} explain
 */
const turnOver = ({ dice }, explain) =>
  dice.length > 0
    ? { refusal: t('tap_dice_unplayable', { dice: andList(dice) }), explain }
    : { refusal: t('tap_dice_all_played') };

/**
 * @param {TurnState} turn
 * @param {number} from
 * @param {number} place the dish, or a point beyond the end of the track
 * @returns {TapMeaning}
 */
function goingOff(turn, from, place) {
  const { ruleset, seat, preview } = turn;
  const { home, exit } = ruleset.seats[seat];
  const needed = pointsAhead(ruleset, seat, from).length + 1;
  const exact = needed + exit.indexOf(place);
  const runs =
    exit.includes(place) && preview.dice.includes(exact) ? [[exact]] : runsFor(preview.dice, needed, true);
  if (runs.length > 0) return { from, runs };
  const hasOutside =
    from === HAND || stacksOf(preview.position, seat).some(({ point }) => !home.includes(point));
  if (home.length > 0 && hasOutside)
    return {
      refusal: t('tap_not_all_home', { points: pointRanges(home) }),
    };
  return { refusal: t('tap_too_far_to_bear_off', { count: needed, dice: andList(preview.dice) }) };
}

/**
 * @param {TurnState} turn
 * @param {number} from
 * @param {number} point
 * @returns {TapMeaning}
 */
function goingTo(turn, from, point) {
  const { ruleset, seat, preview } = turn;
  const distance = pointsAhead(ruleset, seat, from).indexOf(point) + 1;
  if (distance === 0) return { refusal: t('tap_backward', { point }) };
  const runs = runsFor(preview.dice, distance, false).filter(
    (run) => ruleset.traits.travels || run.length === 1,
  );
  if (runs.length > 0) return { from, runs };
  return { refusal: t('tap_wrong_distance', { point, count: distance, dice: andList(preview.dice) }) };
}

/** @param {number} from where a counter with no move stands */
const stuck = (from) => ({ refusal: t('tap_no_move'), explain: { from } });

/**
 * Where each die names its own pile, one tap plays it.
 * @param {TurnState} turn
 * @param {number} die
 * @returns {TapMeaning}
 */
function playingPile({ ruleset, seat, preview }, die) {
  if (!preview.dice.includes(die))
    return { refusal: t('tap_wrong_pile', { die, dice: andList(preview.dice) }) };
  return { from: preview.position.hand[seat] > 0 ? HAND : ruleset.seats[seat].track[die - 1], runs: [[die]] };
}

/**
 * A finger is wider than a point of the largest boards, so the empty point beside a counter stands for it.
 * @param {TurnState} turn
 * @param {number} point
 * @returns {TapMeaning | undefined}
 */
function nearMiss({ ruleset, preview }, point) {
  const { points } = ruleset.board;
  if (points < NARROW_FROM_POINTS || preview.position.stacks.some((stack) => stack.point === point)) return;
  const beside = preview.legal_moves.filter(({ from }) => [1, points - 1].includes(Math.abs(from - point)));
  if (new Set(beside.map(({ from }) => from)).size === 1) return { pick: beside[0].from };
}

/**
 * @param {TurnState} turn
 * @param {number} place a point, the seat's hand or its dish for counters off
 * @returns {TapMeaning}
 */
export function readTap(turn, place) {
  const { ruleset, seat, preview, selected } = turn;
  const { track, exit } = ruleset.seats[seat];
  if (preview.complete) {
    const isOwn = stacksOf(preview.position, seat).some(({ point }) => point === place);
    return turnOver(preview, isOwn ? { from: place } : {});
  }

  if (ruleset.traits.piles && track.includes(place)) return playingPile(turn, track.indexOf(place) + 1);
  if (ruleset.traits.piles && place === ruleset.board.off) {
    const move = preview.legal_moves.find(({ to }) => to === place);
    return move ? playingPile(turn, move.die) : { refusal: t('tap_piles_not_lowered') };
  }

  const offered = preview.legal_moves.filter(({ from, to }) => from === selected && to === place);
  if (selected !== null && offered.length > 0)
    return { from: selected, runs: [[Math.min(...offered.map(({ die }) => die))]] };
  if (preview.legal_moves.every(({ from }) => from === place)) return { refusal: t('tap_already_picked') };
  if (place === selected) return { pick: null };
  // This picks the counter up, but the tap may have been meant for the cross that lies on it.
  if (preview.legal_moves.some(({ from }) => from === place))
    return {
      pick: place,
      explain:
        selected === null
          ? undefined
          : { from: selected, die: pointsAhead(ruleset, seat, selected).indexOf(place) + 1 },
    };
  if (place === HAND) return preview.position.hand[seat] > 0 ? stuck(HAND) : { refusal: t('tap_hand_empty') };

  const isOff = place === ruleset.board.off || exit.includes(place);
  if (!isOff && !track.includes(place))
    return {
      refusal: t('tap_off_track', { point: place, points: pointRanges(track) }),
    };

  const meaning = selected === null ? null : (isOff ? goingOff : goingTo)(turn, selected, place);
  if (stacksOf(preview.position, seat).some(({ point }) => point === place)) {
    // A counter in hand is selected automatically, so a tap on another counter more likely tries to select
    // that one than to enter there with several dice.
    const meant = meaning && 'runs' in meaning && (selected !== HAND || meaning.runs[0].length === 1);
    return meant ? meaning : stuck(place);
  }
  return meaning ?? nearMiss(turn, place) ?? pickFirst();
}

/**
 * A tap on a die plays it with the counter that is picked up.
 * @param {TurnState} turn
 * @param {number} die
 * @returns {TapMeaning}
 */
export function readDieTap(turn, die) {
  const { ruleset, preview, selected } = turn;
  if (!preview.dice.includes(die)) return { refusal: t('tap_die_played', { die }) };
  if (preview.complete) return turnOver(preview, { die });
  if (ruleset.traits.piles) return playingPile(turn, die);
  if (!preview.legal_moves.some((move) => move.die === die))
    return { refusal: t('tap_die_has_no_move', { die }), explain: { from: selected ?? undefined, die } };
  return selected === null ? pickFirst() : { from: selected, runs: [[die]] };
}
