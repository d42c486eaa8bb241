import { range } from '../board/geometry.js';
import { dieIcon } from '../board/pieces.js';
import { diceThrown } from '../record/course.js';
import { listed } from '../record/words.js';
import { button, enable } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { myAction } from './scene.js';
import { askIfFinal } from './warnings.js';

/**
 * A key for each face of a real die. What is tapped shows on the board's dice until it is sent.
 * @param {import('./scene.js').Sitting} sitting
 */
export function realDicePad(sitting) {
  const { table, draft } = sitting;
  const { faces } = table.ruleset.dice;
  const isWhole = () => draft.thrown.length === diceThrown(table.ruleset);

  /** @param {number} value */
  function tap(value) {
    if (isWhole())
      return draft.refuse(`You have tapped ${listed(draft.thrown)}. Use these dice, or undo one.`);
    draft.setThrown([...draft.thrown, value]);
    announce(listed(draft.thrown));
  }
  const keys = range(faces).map((index) =>
    button(dieIcon(index + 1, faces), () => tap(index + 1), { 'aria-label': `A die shows ${index + 1}` }),
  );
  async function send() {
    const view = await draft.suppose();
    if (view) await askIfFinal(sitting, view, 'this throw', () => draft.roll());
  }
  const use = button('Use these dice', send, { class: 'primary' });
  const element = html(
    'div',
    { class: 'real-dice' },
    html('div', { class: 'faces', 'data-repeats': true }, ...keys),
    use,
  );

  function update() {
    element.hidden = myAction(sitting) !== 'roll' || table.game.dice_source !== 'manual';
    enable(use, isWhole());
  }
  return { element, update };
}
