import { mySeats } from '../api/games.js';
import { secondsUntil } from '../api/http.js';
import { seatIcon } from '../board/pieces.js';
import { duration, occupant } from '../record/words.js';
import { html, redraw } from '../ui/dom.js';

const TICK_MS = 500;
const URGENT_SECONDS = 15;

/** @param {number} seconds */
function clockFace(seconds) {
  if (seconds >= 3600) return duration(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * Who sits where, how far each has come, whose turn it is and how long they have.
 * @param {import('./scene.js').Sitting} sitting
 */
export function seatStrip({ table, playback }) {
  const element = html('ul', { class: 'seats', 'aria-label': 'Seats' });
  const clock = html('span', { class: 'clock', role: 'timer', 'aria-label': 'Time left' });

  function tick() {
    const deadline = playback.mode === 'live' ? table.game.turn?.deadline : null;
    clock.hidden = !deadline;
    if (!deadline) return;
    clock.textContent = clockFace(secondsUntil(deadline));
    clock.classList.toggle('urgent', secondsUntil(deadline) <= URGENT_SECONDS);
  }
  if (table.game.turn_seconds) setInterval(tick, TICK_MS);

  /** @param {import('../record/frames.js').Frame} frame */
  function update({ position, seat: current }) {
    const { game, ruleset, events } = table;
    const mine = mySeats(game);
    const gone = events.flatMap((event) =>
      event.type === 'seat_left' && event.seq <= playback.cursor ? [event.seat] : [],
    );
    /** @param {Seat} seat */
    const card = (seat) => {
      const hasLeft = gone.includes(seat.seat);
      const off = ruleset.goal !== 'pairs' && `${position.off[seat.seat]} of ${ruleset.counters} off`;
      return html(
        'li',
        {
          class: `seat ${seat.colour} ${hasLeft ? 'left' : ''}`,
          'aria-current': seat.seat === current && 'true',
        },
        seatIcon(seat),
        html('b', {}, seat.label),
        html('bdi', { class: mine.includes(seat) && 'mine' }, mine.includes(seat) ? 'You' : occupant(seat)),
        html(
          'span',
          { class: 'progress' },
          hasLeft ? 'left the game' : off || `${position.hand[seat.seat]} in hand`,
        ),
        seat.seat === game.turn?.seat && clock,
      );
    };
    const state = [game.seats, mine, gone, position.off, position.hand, current, game.turn?.seat];
    redraw(element, state, () => game.seats.map(card));
    tick();
  }
  return { element, update };
}
