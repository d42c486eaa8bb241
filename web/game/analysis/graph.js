import { range } from '../../board/geometry.js';
import { seatIcon } from '../../board/pieces.js';
import { sideName } from '../../record/names.js';
import { percent } from '../../text/format.js';
import { t } from '../../text/messages.js';
import { html, memo, svg } from '../../ui/render.js';

const WIDTH = 1000;
const HEIGHT = 100;
const TABLE_ROWS = 12;

/**
 * A seat's counter, and for screen readers its name: seven names would not fit across a phone.
 * @param {Side} side
 */
export const labelledSeatIcon = (side) => [
  seatIcon(side),
  html('span', { class: 'visually-hidden' }, sideName(side)),
];

/**
 * Every seat's chances as bands that share the height, the first seat's at the foot. The space above them is
 * the chance of a draw. A tap goes to the turn beneath it.
 * @param {GameState} state
 * @param {AnalysedTurn[]} turns
 * @param {number} current the index of the turn on view
 */
export function chanceGraph({ store, playback, analysis }, turns, current) {
  const step = WIDTH / turns.length;
  /** @param {number} index */
  const middle = (index) => (index + 0.5) * step;
  /** @param {number} seats how many bands lie under the line */
  function line(seats) {
    const heights = turns.map(({ win_chances }) => {
      const share = win_chances.slice(0, seats).reduce((sum, chance) => sum + chance, 0);
      return (HEIGHT * Math.max(0, 1 - share)).toFixed(1);
    });
    const spots = heights.map((y, index) => `${middle(index).toFixed(1)} ${y}`);
    return [`0 ${heights[0]}`, ...spots, `${WIDTH} ${heights.at(-1)}`];
  }
  const bands = () =>
    store.ruleset.seats.map(({ seat, colour }) =>
      svg('path', {
        class: `band ${colour}`,
        d: `M${[...line(seat + 1), ...line(seat).reverse()].join('L')}z`,
      }),
    );
  const blunders = analysis.worst.map((turn) =>
    svg('path', { class: 'blunder', d: `M${middle(turns.indexOf(turn))} 0v9` }),
  );
  const cursor = svg(
    'g',
    { class: 'cursor', transform: `translate(${middle(current)} 0)` },
    ...['halo', 'line'].map((part) => svg('path', { class: part, d: `M0 0V${HEIGHT}` })),
  );

  /** @param {{clientX: number, currentTarget: Element}} event */
  function click({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const index = Math.floor(((clientX - left) / width) * turns.length);
    playback.seek(turns[Math.max(0, Math.min(index, turns.length - 1))].seq);
  }
  return svg(
    'svg',
    {
      class: 'graph',
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: 'none',
      role: 'img',
      'aria-label': t('graph_label'),
      click,
    },
    memo(turns, [], () => svg('g', {}, bands())),
    ...blunders,
    cursor,
  );
}

/**
 * The graph in figures: its ends, even steps between them, and the turn on which it swings most.
 * @param {GameState} state
 * @param {AnalysedTurn[]} turns
 */
export function chanceTable({ store, playback }, turns) {
  const swings = turns.map(({ win_chances }, index) =>
    Math.max(...win_chances.map((chance, seat) => chance - (turns[index - 1]?.win_chances[seat] ?? chance))),
  );
  const greatest = swings.indexOf(Math.max(...swings));
  const steps = range(TABLE_ROWS).map((row) => Math.round((row * (turns.length - 1)) / (TABLE_ROWS - 1)));
  const rows = [...new Set([...steps, greatest])]
    .sort((a, b) => a - b)
    .map((index) => {
      const { seq, win_chances } = turns[index];
      const link = html(
        'button',
        { type: 'button', class: 'plain', click: () => playback.seek(seq) },
        store.frames[seq].turn,
      );
      return html(
        'tr',
        {},
        html('th', { scope: 'row' }, link),
        ...win_chances.map((chance) => html('td', {}, percent(chance))),
      );
    });
  const headings = [[t('turn')], ...store.ruleset.seats.map(labelledSeatIcon)];
  return html(
    'details',
    {},
    html('summary', {}, t('graph_figures')),
    html(
      'table',
      {},
      html('caption', {}, t('graph_caption', { turn: store.frames[turns[greatest].seq].turn })),
      html(
        'thead',
        {},
        html('tr', {}, ...headings.map((heading) => html('th', { scope: 'col' }, ...heading))),
      ),
      html('tbody', {}, ...rows),
    ),
  );
}
