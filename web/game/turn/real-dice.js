import { range } from '../../board/geometry.js';
import { dieIcon } from '../../board/pieces.js';
import { diceThrown } from '../../record/ruleset.js';
import { andList } from '../../text/format.js';
import { t } from '../../text/messages.js';
import { button, enabledIf } from '../../ui/controls.js';
import { html } from '../../ui/render.js';
import { announce } from '../../ui/toasts.js';
import { confirmIfFinal } from './warnings.js';

/**
 * A key for each face of a real die. What is tapped shows on the board's dice until it is sent.
 * @param {GameState} state
 */
export function realDicePad({ store, draft }) {
  const { faces } = store.ruleset.dice;
  const isWhole = draft.thrown.length === diceThrown(store.ruleset);

  /** @param {number} value */
  function tap(value) {
    if (isWhole) return draft.refuse(t('tap_extra_die', { dice: andList(draft.thrown) }));
    draft.setThrown([...draft.thrown, value]);
    announce(andList(draft.thrown));
  }
  async function send() {
    const preview = await draft.previewThrow();
    if (preview) await confirmIfFinal(store, preview, t('final_throw_question'), () => draft.roll());
  }
  const keys = range(faces).map((index) =>
    button(dieIcon(index + 1, faces), () => tap(index + 1), {
      'aria-label': t('die_shows', { value: index + 1 }),
    }),
  );
  return html(
    'div',
    { class: 'real-dice' },
    html('div', { class: 'faces', 'data-repeats': true }, keys),
    button(t('use_dice'), send, { class: 'primary', ...enabledIf(isWhole) }),
  );
}
