import { mySeats } from '../api/games.js';
import { secondsUntil } from '../api/http.js';
import { seatIcon } from '../board/pieces.js';
import { isEndless, stacksOf } from '../record/course.js';
import { seatName } from '../record/names.js';
import { MISSES_TO_FORFEIT, duration } from '../record/words.js';
import { html, redraw, svg } from '../ui/dom.js';
import { sceneOf } from './scene.js';

const TICK_MS = 500;
const URGENT_SECONDS = 15;

/** @param {number} seconds */
function clockFace(seconds) {
  if (seconds >= 3600) return duration(seconds).replace(/(\d) (\w)[a-z]+/g, '$1$2');
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** A cog, which no name can imitate. */
const botMark = () =>
  svg(
    'svg',
    { class: 'cog', viewBox: '-12 -12 24 24', 'aria-hidden': 'true' },
    svg('circle', { r: 6 }),
    svg('circle', { class: 'teeth', r: 9, pathLength: 16 }),
  );

/**
 * How far a seat has come, by the game's own measure: a number, and the words that follow it.
 * @param {Ruleset} ruleset
 * @param {import('../record/frames.js').Frame} frame
 * @param {number} seat
 * @returns {[number | null, string]}
 */
function progress(ruleset, { position, captures, left }, seat) {
  if (isEndless(ruleset)) return [captures[seat], captures[seat] === 1 ? ' capture' : ' captures'];
  if (left.includes(seat)) return [null, 'left the game'];
  if (ruleset.goal !== 'pairs') return [position.off[seat], ` of ${ruleset.counters} off`];
  const pairs = stacksOf(position, seat).filter(({ count }) => count > 1).length;
  return [pairs, pairs === 1 ? ' pair' : ' pairs'];
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function who(game, seat) {
  const mine = mySeats(game);
  if (mine.length === game.seats.length && !game.details?.names?.[seat.seat]) return [];
  if (mine.includes(seat) && !game.details?.names) return [html('bdi', { class: 'mine' }, 'You')];
  // A namesake's tag stands apart, so that it is never the part that a narrow card cuts off.
  const [name, tag] = seatName(game, seat.seat).split(/ (?=#\S+$)/);
  return [seat.bot && botMark(), html('bdi', {}, name), tag && html('small', {}, tag)];
}

/**
 * What is amiss with a seat that is still in play.
 * @param {Game} game
 * @param {Seat} seat
 */
function note(game, { status, missed, away_until }) {
  if (game.status !== 'active' || status !== 'playing') return '';
  if (away_until && secondsUntil(away_until) > 0)
    return `away until ${new Date(away_until).toLocaleDateString(undefined, { day: 'numeric', month: 'short' })}`;
  return missed > 0 ? `missed ${missed} of ${MISSES_TO_FORFEIT}` : '';
}

/**
 * Who sits where, how far each has come, whose turn it is and how long they have.
 * @param {import('./scene.js').Sitting} sitting
 */
export function seatStrip(sitting) {
  const { table, playback } = sitting;
  const element = html('ul', {
    class: 'seats',
    'aria-label': 'Seats',
    'data-count': table.game.seats.length,
  });
  const clock = html('span', { class: 'clock', role: 'timer', 'aria-label': 'Time left' });

  function tick() {
    const deadline = playback.mode === 'live' ? table.game.turn?.deadline : null;
    clock.hidden = !deadline;
    if (!deadline) return;
    clock.textContent = clockFace(secondsUntil(deadline));
    clock.classList.toggle('urgent', secondsUntil(deadline) <= URGENT_SECONDS);
  }
  if (table.game.turn_seconds) setInterval(tick, TICK_MS);

  function update() {
    const { game, ruleset } = table;
    const scene = sceneOf(sitting);
    const { seat: current, left } = scene;
    const standings = game.seats.map(({ seat }) => progress(ruleset, scene, seat));
    const notes = game.seats.map((seat) => note(game, seat));
    /** @param {Seat} seat */
    const card = (seat) =>
      html(
        'li',
        {
          class: `seat ${seat.colour} ${left.includes(seat.seat) ? 'left' : ''}`,
          'aria-current': seat.seat === current && 'true',
        },
        seatIcon(seat),
        html('b', {}, seat.label),
        html('span', { class: 'who' }, ...who(game, seat)),
        html(
          'span',
          { class: 'progress' },
          standings[seat.seat][0],
          html('span', { class: 'words' }, standings[seat.seat][1]),
        ),
        notes[seat.seat] && html('span', { class: 'note' }, notes[seat.seat]),
        seat.seat === game.turn?.seat && clock,
      );
    redraw(
      element,
      [game.seats, game.details, mySeats(game), standings, notes, left, current, game.turn?.seat],
      () => game.seats.map(card),
    );
    tick();
  }
  return { element, update };
}
