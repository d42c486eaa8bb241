import { range } from '../board/geometry.js';
import { dieIcon } from '../board/pieces.js';
import { moveName } from '../record/words.js';
import { button, enable, form } from '../ui/controls.js';
import { html, redraw } from '../ui/dom.js';
import { news, prompt } from './prompt.js';
import { diceCount, myAction, showsResult } from './scene.js';

/** @import {Sitting} from './scene.js' */

/**
 * The server gives no hints between people, so the button would only ever be refused.
 * @param {Game} game
 */
function hintsAllowed({ seats }) {
  const people = seats.filter(({ player, status }) => player && status === 'playing');
  return new Set(people.map(({ player }) => player?.id)).size === 1;
}

/** @param {Sitting} sitting */
function realDiceForm({ table, draft }) {
  const limits = {
    type: 'number',
    inputmode: 'numeric',
    min: 1,
    max: table.ruleset.dice.faces,
    required: true,
  };
  const inputs = range(diceCount(table)).map((index) =>
    html('input', { ...limits, 'aria-label': `Die ${index + 1}` }),
  );
  const submit = async () => {
    await draft.roll(inputs.map((input) => input.valueAsNumber));
    element.reset();
  };
  const element = form(
    'actions real-dice',
    submit,
    ...inputs,
    html('button', { class: 'primary' }, 'Use these dice'),
  );
  return element;
}

/**
 * The panel beside the board: what happened, what to do, and the buttons to do it.
 * @param {Sitting} sitting
 */
export function turnPanel(sitting) {
  const { table, playback, draft } = sitting;
  const confirm = () => {
    playback.previewedThrough = table.game.version + draft.moves.length;
    return draft.confirm();
  };
  const buttons = {
    roll: button('Roll', () => draft.roll(), { class: 'primary' }),
    confirm: button('Confirm', confirm, { class: 'primary' }),
    undo: button('Undo', () => draft.undo()),
    hint: button('Hint', () => draft.hint()),
    skip: button('Skip ahead', () => playback.seek(playback.end)),
    back: button(table.game.result ? 'To the result' : 'Back to the game', () => playback.seek(playback.end)),
  };
  const realDice = realDiceForm(sitting);
  const choices = html('div', { class: 'choices' });
  const lines = {
    news: html('p', { class: 'news' }),
    headline: html('h2'),
    advice: html('p', { class: 'advice' }),
    remark: html('p', { class: 'remark', role: 'status' }),
  };
  const { roll, undo, hint, skip, back } = buttons;
  const element = html(
    'section',
    { class: 'card turn', 'aria-label': 'Turn', tabindex: -1 },
    lines.news,
    html('div', { class: 'prompt' }, lines.headline, undo, hint, skip, back),
    lines.advice,
    lines.remark,
    html('div', { class: 'actions' }, choices, roll, buttons.confirm),
    realDice,
  );

  /** @param {Move} move */
  const choice = (move) =>
    button([dieIcon(move.die, table.ruleset.dice.faces), moveName(move)], () => draft.play(move), {
      class: move.captured.length > 0 && 'capture',
      'aria-label': `${moveName(move)} with the ${move.die}`,
    });

  function update() {
    element.hidden = table.game.status === 'waiting' || showsResult(sitting);
    const action = myAction(sitting);
    const happened = news(sitting);
    const texts = { news: happened.text, ...prompt(sitting), remark: draft.remark.text };
    for (const [name, line] of Object.entries(lines)) {
      const text = texts[/** @type {keyof typeof lines} */ (name)];
      redraw(line, text, () => [text]);
    }
    lines.advice.hidden = draft.remark.text !== '';
    lines.news.classList.toggle('notable', happened.notable);
    lines.remark.classList.toggle('refusal', draft.remark.isRefusal);
    element.classList.toggle('mine', Boolean(action));
    element.setAttribute('aria-busy', String(draft.busy));

    const manual = table.game.dice_source === 'manual';
    const moving = action === 'move';
    realDice.hidden = !(action === 'roll' && manual);
    roll.hidden = !(action === 'roll' && !manual);
    buttons.confirm.hidden = !(moving && draft.view.complete);
    undo.hidden = !moving;
    hint.hidden = !(moving && hintsAllowed(table.game));
    skip.hidden = playback.mode !== 'live' || playback.atPresent;
    back.hidden = playback.mode === 'live';
    for (const each of [roll, buttons.confirm, hint]) enable(each, !draft.busy);
    enable(undo, !draft.busy && draft.moves.length > 0);
    const offered = moving ? draft.choices : [];
    redraw(choices, offered, () => offered.map(choice));
  }
  return { element, update };
}
