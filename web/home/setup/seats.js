import { BOT_LEVELS } from '../../api/games.js';
import { seatIcon } from '../../board/pieces.js';
import { botName, personName } from '../../record/names.js';
import { choiceGroup, field, select } from '../../ui/controls.js';
import { group } from './parts.js';

const OTHERS = [
  ['invite', 'A friend, by link'],
  ['open', 'Anyone'],
  ...BOT_LEVELS.map((level) => [`bot:${level}`, botName(level)]),
];

/**
 * @param {Ruleset} ruleset
 * @param {Person[]} contacts
 * @param {Person} [rival] who is to be challenged
 * @returns {import('./parts.js').Part}
 */
export function seatsPart({ seats }, contacts, rival) {
  const occupants = [['me', 'Me, on this device'], ...OTHERS];
  const controls = seats.map(({ seat }) => select(occupants, seat === 0 ? 'me' : 'invite'));
  const people = contacts.map((person) => [`player:${person.id}`, personName(person, contacts)]);
  if (people.length > 0) for (const control of controls) control.append(choiceGroup('Challenge', people));
  if (rival) controls[1].value = `player:${rival.id}`;
  const allOthers = select([['', 'As chosen above'], ...OTHERS]);
  allOthers.addEventListener('change', () => {
    for (const control of controls)
      if (allOthers.value && control.value !== 'me') control.value = allOthers.value;
  });
  for (const control of controls) control.addEventListener('change', () => (allOthers.value = ''));
  const first = select([
    ['', 'Whoever throws highest'],
    ...seats.map(({ seat, label }) => [String(seat), label]),
  ]);
  return {
    element: group(
      'Who sits where',
      ...seats.map((side) => field([seatIcon(side), side.label], controls[side.seat])),
      seats.length > 2 && field('All seats but mine', allOthers),
      field('Who begins', first),
    ),
    suit({ dice_source }) {
      first.options[0].disabled = dice_source === 'manual';
      if (first.options[0].disabled) first.value ||= '0';
    },
    read: () => ({
      seats: controls.map(({ value }) => value),
      first_seat: first.value ? Number(first.value) : null,
    }),
  };
}
