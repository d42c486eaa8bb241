import { seatIcon } from '../../board/pieces.js';
import { button } from '../../ui/controls.js';
import { html, redraw } from '../../ui/dom.js';
import { botMayHelp, shownStatus } from '../scene.js';
import { chanceGraph, chanceTable, seatHeading } from './graph.js';
import { openStudy } from './study.js';
import { comment, percent, verdict } from './words.js';

/** @import {Sitting} from '../scene.js' */

/**
 * A sentence for each seat, with the way to its worst turns.
 * @param {Sitting} sitting
 * @param {Analysis} analysis
 */
function verdicts({ table, playback, review }, { seats }) {
  /** @param {AnalysedTurn} turn */
  const link = ({ seq, loss }) =>
    button(`turn ${table.frames[seq].turn} (−${percent(loss)})`, () => playback.seek(seq), {
      class: 'plain',
    });
  const rows = seats.map((figures) => {
    const links = review.worst.filter(({ seat }) => seat === figures.seat).map(link);
    return html(
      'li',
      {},
      seatIcon(table.ruleset.seats[figures.seat]),
      html('p', {}, verdict(table.game, figures), links.length > 0 && ' Worst:', ...links),
    );
  });
  return html('ul', { class: 'verdicts' }, ...rows);
}

/**
 * Where a game was won and whether by luck, and the way into a study of it.
 * @param {Sitting} sitting
 */
export function reviewPanel(sitting) {
  const { table, playback, review } = sitting;
  const analyse = button(null, async () => {
    await review.load(table.game);
    moment.scrollIntoView({ block: 'nearest' });
  });
  const bar = html('progress', { 'aria-label': 'Working out the analysis' });
  const chances = html('ul', { class: 'chances', 'aria-label': 'Chances after this turn' });
  const remark = html('p', { class: 'comment' });
  const moment = html('div', { class: 'findings' });
  const whole = html('div', { class: 'findings' });
  const element = html(
    'section',
    { class: 'card review', 'aria-label': 'Analysis' },
    moment,
    html(
      'div',
      { class: 'actions' },
      analyse,
      button('Try it from here', () => openStudy(sitting)),
    ),
    bar,
    whole,
  );
  /** @type {ReturnType<typeof chanceGraph> | undefined} */
  let graph;

  /** @param {Analysis} analysis */
  function showFindings(analysis) {
    const { turns } = analysis;
    if (turns.length === 0) return redraw(moment, review.version, () => ['No turn has been played yet.']);
    redraw(moment, review.version, () => {
      graph = chanceGraph(sitting, turns);
      return [graph.element, chances, remark];
    });
    redraw(whole, [review.version, table.game.seats], () => [
      verdicts(sitting, analysis),
      chanceTable(sitting, turns),
    ]);
    const index = Math.max(0, turns.filter(({ seq }) => seq <= playback.cursor).length - 1);
    const turn = turns[index];
    graph?.pointAt(index);
    redraw(chances, turn, () =>
      table.ruleset.seats.map((side) =>
        html('li', {}, ...seatHeading(side), percent(turn.win_chances[side.seat])),
      ),
    );
    const text =
      turn.seq === playback.cursor
        ? comment(turn, table.ruleset)
        : 'Tap the graph to go to a turn. The worst ones are marked along its top.';
    redraw(remark, text, () => [text]);
  }

  function update() {
    const { analysis, progress } = review;
    const looksBack = shownStatus(sitting) === 'finished' || playback.mode !== 'live';
    element.hidden = !looksBack || !botMayHelp(table.game) || table.frames[playback.end].turn === 0;
    if (element.hidden) return;
    const label = analysis ? 'Analyse the later turns' : 'Analyse the game';
    redraw(analyse, label, () => [label]);
    analyse.hidden = review.version === table.game.version;
    bar.hidden = progress === null;
    bar.value = progress ?? 0;
    if (analysis) showFindings(analysis);
  }
  return { element, update };
}
