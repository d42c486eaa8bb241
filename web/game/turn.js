import { keepsScore } from '../api/games.js';
import { dieIcon } from '../board/pieces.js';
import { moveName } from '../record/words.js';
import { button, enable } from '../ui/controls.js';
import { html, redraw } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { news, prompt } from './prompt.js';
import { realDicePad } from './real-dice.js';
import { botMayHelp, myAction, showsResult } from './scene.js';
import { tipLine } from './tip.js';
import { askIfFinal, warning } from './warnings.js';

/** @import {Sitting} from './scene.js' */

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
const write = (element, text) => redraw(element, text, () => [text]);

/**
 * The panel beside the board: what happened, what to do, and the buttons to do it.
 * @param {Sitting} sitting
 */
export function turnPanel(sitting) {
  const { table, playback, draft } = sitting;
  const { ruleset } = table;
  const confirmTurn = () => {
    playback.previewedThrough = table.game.version + draft.moves.length;
    return draft.confirm();
  };
  const toPresent = () => playback.seek(playback.end);
  const roll = button('Roll', () => draft.roll(), { class: 'primary' });
  const confirm = button('Confirm', () => askIfFinal(sitting, draft.view, 'these moves', confirmTurn), {
    class: 'primary',
  });
  const undo = button(null, () => draft.undo());
  const hint = button('Hint', () => draft.hint());
  const skip = button('Skip ahead', toPresent);
  const back = button(null, toPresent);
  const [realDice, tip] = [realDicePad(sitting), tipLine(sitting)];
  const choices = html('div', { class: 'choices' });
  const lines = {
    news: html('p', { class: 'news' }),
    headline: html('h2'),
    advice: html('p', { class: 'advice' }),
    warning: html('p', { class: 'warning', role: 'status' }),
    remark: html('p', { class: 'remark', role: 'status' }),
  };
  const element = html(
    'section',
    { class: 'card turn', 'aria-label': 'Turn', tabindex: -1 },
    lines.news,
    html('div', { class: 'prompt' }, lines.headline, undo, hint, skip, back),
    lines.advice,
    lines.warning,
    lines.remark,
    html('div', { class: 'actions' }, choices, roll, confirm),
    realDice.element,
    tip.element,
  );

  /** @param {Move} move */
  const choice = (move) =>
    button([dieIcon(move.die, ruleset.dice.faces), moveName(move, ruleset)], () => draft.play(move), {
      class: move.captured.length > 0 && 'capture',
      'aria-label': `${moveName(move, ruleset)} with the ${move.die}`,
    });

  let lastCall = '';
  function updateWords() {
    const happened = news(sitting);
    const { headline, advice } = prompt(sitting);
    write(lines.news, happened.text);
    write(lines.headline, headline);
    write(lines.advice, advice);
    write(lines.warning, warning(sitting));
    write(lines.remark, draft.remark.text);
    lines.advice.hidden = draft.remark.text !== '';
    lines.news.classList.toggle('notable', happened.notable);
    lines.remark.classList.toggle('refusal', draft.remark.refused);

    const call = myAction(sitting) ? headline : '';
    if (call && call !== lastCall) queueMicrotask(() => announce(call));
    lastCall = call;
  }

  function update() {
    const { game } = table;
    const action = myAction(sitting);
    element.hidden = game.status === 'waiting' || showsResult(sitting);
    element.classList.toggle('mine', Boolean(action));
    element.setAttribute('aria-busy', String(draft.busy));
    updateWords();
    realDice.update();
    tip.update();

    const manual = game.dice_source === 'manual';
    const moving = action === 'move';
    roll.hidden = !(action === 'roll' && !manual);
    confirm.hidden = !(moving && draft.view.complete);
    undo.hidden = !(moving || (action && manual));
    hint.hidden = !(moving && botMayHelp(game));
    skip.hidden = playback.mode !== 'live' || playback.atPresent;
    back.hidden = playback.mode === 'live';
    write(back, game.result ? 'To the result' : 'Back to the game');
    for (const each of [roll, confirm, hint]) enable(each, !draft.busy);
    const reachesLog = keepsScore(game) && !draft.hasSteps;
    write(undo, reachesLog ? 'Take back' : 'Undo');
    enable(undo, !draft.busy && (reachesLog ? table.frames[playback.end].undoable : draft.hasSteps));
    const offered = moving ? draft.choices : [];
    redraw(choices, offered, () => offered.map(choice));
  }
  return { element, update };
}
