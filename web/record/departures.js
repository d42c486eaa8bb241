// What the log says of who came and went before the start.

/**
 * @typedef {object} Departure
 * @property {number} seat
 * @property {string} player
 * @property {'left' | 'declined' | 'removed'} how
 */

/**
 * The people who had a seat or were asked to one, and now have none.
 * @param {{events: GameEvent[], game: Game}} record
 * @returns {Departure[]} each one's latest
 */
export function departures({ events, game }) {
  /** @type {({player: string, sat: boolean} | null)[]} */
  let holders = [];
  /** @type {Map<string, Departure>} */
  const gone = new Map();
  for (const event of events) {
    if (event.type === 'game_started') break;
    if (event.type === 'game_created')
      holders = event.seats.map((offer) => ({ player: offer.replace('player:', ''), sat: false }));
    if (event.type === 'seat_taken')
      holders[event.seat] = event.player ? { player: event.player, sat: true } : null;
    const holder = event.type === 'seat_freed' && holders[event.seat];
    if (!holder) continue;
    const how = event.player !== holder.player ? 'removed' : holder.sat ? 'left' : 'declined';
    gone.set(holder.player, { seat: event.seat, player: holder.player, how });
  }
  return [...gone.values()].filter(({ player }) => !game.seats.some((seat) => seat.player?.id === player));
}
