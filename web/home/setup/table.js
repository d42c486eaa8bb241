import { TIMEOUT_RULES } from '../../record/terms.js';
import { duration } from '../../record/words.js';
import { field, select } from '../../ui/controls.js';
import { detailInput, textIn } from '../../ui/details.js';
import { html } from '../../ui/dom.js';
import { checkbox, explained, group, tickBox, visibilityPart } from './parts.js';

const TURN_SECONDS = [30, 60, 300, 3600, 86400, 3 * 86400, 7 * 86400];

/**
 * The clock, the dice and who may look.
 * @returns {import('./parts.js').Part}
 */
export function tablePart() {
  const clock = select([
    ['', 'No limit'],
    ...TURN_SECONDS.map((seconds) => [String(seconds), duration(seconds)]),
  ]);
  const onTimeout = select([
    ['bot', 'A bot stands in'],
    ['forfeit', 'The player forfeits'],
  ]);
  const timeoutRule = html('span');
  const [realDice, autoplay] = [tickBox(), tickBox()];
  const title = detailInput();
  const visibility = visibilityPart();
  return {
    element: group(
      'At the table',
      field('Time for a turn', clock),
      explained(field('When time runs out', onTimeout), timeoutRule),
      explained(checkbox('Real dice', realDice), 'Each player throws their own. No bots, clock or autoplay.'),
      explained(
        checkbox('Autoplay', autoplay),
        'The server rolls, and plays any turn that leaves no choice.',
      ),
      visibility.element,
      explained(field('Title', title), 'The archive can show the standings of all games with one title.'),
    ),
    suit({ seats }) {
      realDice.disabled = seats.some((/** @type {string} */ seat) => seat.startsWith('bot:'));
      realDice.checked &&= !realDice.disabled;
      clock.disabled = autoplay.disabled = realDice.checked;
      onTimeout.disabled = clock.disabled || !clock.value;
      timeoutRule.textContent = onTimeout.disabled ? '' : TIMEOUT_RULES[onTimeout.value];
    },
    read: () => ({
      dice_source: realDice.checked ? 'manual' : 'server',
      turn_seconds: (!clock.disabled && Number(clock.value)) || null,
      on_timeout: onTimeout.value,
      autoplay: !autoplay.disabled && autoplay.checked,
      details: { title: textIn(title) },
      ...visibility.read(),
    }),
  };
}
