import { BOT_LEVELS, createGame, pageOf } from '../api/games.js';
import { me } from '../api/identity.js';
import { ensurePlayer } from '../api/player.js';
import { seatIcon } from '../board/pieces.js';
import { capitalised, duration } from '../record/words.js';
import { field, form, openDialog, select } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { nameInput } from '../ui/profile.js';
import { equipment } from '../ui/rules.js';

const TURN_SECONDS = [30, 60, 300, 3600, 86400, 3 * 86400, 7 * 86400];

/** @type {[string, string][]} */
const OCCUPANTS = [
  ['me', 'Me, on this device'],
  ['invite', 'A friend, by link'],
  ['open', 'Anyone'],
  ...BOT_LEVELS.map(
    (level) => /** @type {[string, string]} */ ([`bot:${level}`, `${capitalised(level)} bot`]),
  ),
];

/**
 * @param {HTMLElement} control
 * @param {string} explanation
 */
const explained = (control, explanation) =>
  html('div', {}, control, html('p', { class: 'quiet' }, explanation));

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
const checkbox = (label, box) => html('label', { class: 'check' }, box, label);

/**
 * @param {string} legend
 * @param {...HTMLElement} children
 */
const group = (legend, ...children) =>
  html('fieldset', {}, html('legend', {}, legend), html('div', { class: 'pairs' }, ...children));

/**
 * The part of the form that differs between rulesets: its seats and its options.
 * @param {Ruleset} ruleset
 */
function rulesetFields(ruleset) {
  const seats = ruleset.seats.map((side) => ({
    side,
    control: select(OCCUPANTS, side.seat === 0 ? 'me' : 'invite'),
  }));
  const options = Object.entries(ruleset.options).map(([name, option]) => {
    const choices = option.value_labels.map(
      (label, index) => /** @type {[string, string]} */ ([String(index), label]),
    );
    return { name, option, control: select(choices, String(option.values.indexOf(option.default))) };
  });
  const optionFields = options.map(({ option, control }) =>
    explained(field(option.label, control), option.description),
  );
  return {
    elements: [
      html('p', { class: 'quiet' }, `${ruleset.summary} ${equipment(ruleset)}.`),
      group(
        'Who sits where',
        ...seats.map(({ side, control }) => field([seatIcon(side), side.label], control)),
      ),
      options.length > 0 && group('Readings of the rules', ...optionFields),
    ],
    read: () => ({
      ruleset: ruleset.id,
      seats: seats.map(({ control }) => control.value),
      options: Object.fromEntries(
        options.map(({ name, option, control }) => [name, option.values[control.selectedIndex]]),
      ),
    }),
  };
}

function tableFields() {
  const clock = select([
    ['', 'No limit'],
    ...TURN_SECONDS.map((seconds) => /** @type {[string, string]} */ ([String(seconds), duration(seconds)])),
  ]);
  const onTimeout = select([
    ['bot', 'A bot plays that turn'],
    ['forfeit', 'The player forfeits'],
  ]);
  const [realDice, autoplay, unlisted] = [1, 2, 3].map(() => html('input', { type: 'checkbox' }));
  const element = group(
    'At the table',
    field('Time for a turn', clock),
    field('When time runs out', onTimeout),
    explained(
      checkbox('Real dice', realDice),
      'Throw your own and type them in. No bots, clock or autoplay.',
    ),
    explained(checkbox('Autoplay', autoplay), 'The server rolls, and plays any turn that leaves no choice.'),
    explained(checkbox('Unlisted', unlisted), 'Only people with the link can find the game.'),
  );
  const disableUnused = () => {
    clock.disabled = autoplay.disabled = realDice.checked;
    onTimeout.disabled = clock.disabled || !clock.value;
  };
  element.addEventListener('change', disableUnused);
  disableUnused();
  return {
    element,
    read: () => ({
      dice_source: realDice.checked ? 'manual' : 'server',
      turn_seconds: (!clock.disabled && Number(clock.value)) || null,
      on_timeout: onTimeout.value,
      autoplay: !autoplay.disabled && autoplay.checked,
      visibility: unlisted.checked ? 'unlisted' : 'public',
    }),
  };
}

/**
 * @param {Ruleset[]} rulesets
 * @param {Ruleset} chosen
 * @param {string} typedName what a newcomer has already typed
 */
export function openSetup(rulesets, chosen, typedName) {
  const name = nameInput(typedName);
  const game = select(
    rulesets.map(({ id, name }) => [id, name]),
    chosen.id,
  );
  const particulars = html('div', { class: 'stack' });
  const table = tableFields();
  let rules = rulesetFields(chosen);
  fill(particulars, ...rules.elements);
  game.addEventListener('change', () => {
    rules = rulesetFields(rulesets[game.selectedIndex]);
    fill(particulars, ...rules.elements);
  });
  const create = async () => {
    await ensurePlayer(name.value);
    location.assign(pageOf(await createGame({ ...rules.read(), ...table.read() })));
  };
  const submit = html(
    'div',
    { class: 'dialog-foot' },
    html('button', { class: 'primary' }, 'Create the game'),
  );
  openDialog(
    'Set up a game',
    form(
      'stack',
      create,
      !me() && field('Your name', name),
      field('Game', game),
      particulars,
      table.element,
      submit,
    ),
  );
}
