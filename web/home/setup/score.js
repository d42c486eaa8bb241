import { seatIcon } from '../../board/pieces.js';
import { field, select } from '../../ui/controls.js';
import { nameFields, occasionFields } from '../../ui/details.js';
import { group } from './parts.js';

/** @import {Part} from './parts.js' */

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * The people at a real board. Whoever keeps the score holds every seat.
 * @param {Ruleset} ruleset
 * @returns {Part}
 */
export function playersPart({ seats }) {
  const names = nameFields(seats.map((side) => [seatIcon(side), side.label]));
  const first = select(seats.map(({ seat, label }) => [String(seat), label]));
  return {
    element: group('Who sits where', ...names.elements, field('Who begins', first)),
    read: () => ({
      dice_source: 'manual',
      seats: seats.map(() => 'me'),
      first_seat: Number(first.value),
      details: names.read(),
    }),
  };
}

/** @returns {Part} */
export function occasionPart() {
  const occasion = occasionFields({ date: today() });
  return { element: group('The occasion', ...occasion.elements), read: () => ({ details: occasion.read() }) };
}
