import { BOT_LEVELS } from '../../api/games.js';
import { seatIcon } from '../../board/pieces.js';
import { botName } from '../../record/names.js';
import { field, select } from '../../ui/controls.js';
import { group } from './parts.js';

const OTHERS = [
  ['invite', 'A friend, by link'],
  ['open', 'Anyone'],
  ...BOT_LEVELS.map((level) => [`bot:${level}`, botName(level)]),
];

/**
 * @param {Ruleset} ruleset
 * @returns {import('./parts.js').Part}
 */
export function seatsPart({ seats }) {
  const occupants = [['me', 'Me, on this device'], ...OTHERS];
  const controls = seats.map(({ seat }) => select(occupants, seat === 0 ? 'me' : 'invite'));
  const allOthers = select([['', 'As chosen above'], ...OTHERS]);
  allOthers.addEventListener('change', () => {
    for (const control of controls)
      if (allOthers.value && control.value !== 'me') control.value = allOthers.value;
  });
  for (const control of controls) control.addEventListener('change', () => (allOthers.value = ''));
  return {
    element: group(
      'Who sits where',
      ...seats.map((side) => field([seatIcon(side), side.label], controls[side.seat])),
      seats.length > 2 && field('All seats but mine', allOthers),
    ),
    read: () => ({ seats: controls.map(({ value }) => value) }),
  };
}
