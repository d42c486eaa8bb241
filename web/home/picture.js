import { loadLayout } from '../api/games.js';
import { Board, boardView } from '../board/board.js';
import { html, redraw } from '../ui/render.js';

/** Places along a track, and how many counters to put there. */
const SAMPLE_STACKS = [
  [0, 2],
  [2, 1],
  [3, 2],
  [7, 3],
  [10, 1],
];

/**
 * A made-up position, for a game that starts with an empty board.
 * @param {Ruleset} ruleset
 * @returns {Position}
 */
function samplePosition({ seats, counters }) {
  /** @type {Position} */
  const position = { stacks: [], hand: seats.map(() => counters), off: seats.map(() => 0) };
  for (const [place, count] of SAMPLE_STACKS) {
    for (const { seat, track } of seats) {
      const point = track[place + (seat % 2)];
      if (!point || position.stacks.some((stack) => stack.point === point)) continue;
      position.stacks.push({ point, seat, count });
      position.hand[seat] -= count;
    }
  }
  return position;
}

/** @type {Map<Ruleset, VNode>} */
const pictures = new Map();

/** @param {Ruleset} ruleset */
async function draw(ruleset) {
  const layout = await loadLayout(ruleset.id, {});
  const { count, faces } = ruleset.dice;
  const [start] = ruleset.start_positions;
  const dice = [faces, 3, 5].slice(0, count).map((value) => ({ value, spent: false }));
  const board = new Board({ ruleset, layout }, start.stacks.length > 0 ? start : samplePosition(ruleset));
  pictures.set(ruleset, boardView(board, { seat: 0, dice }));
  redraw();
}

/**
 * Fetching and drawing every board at once would hold up a phone, so each waits until it is nearly in view.
 * @param {Ruleset} ruleset
 */
export function picture(ruleset) {
  /** @param {Element} frame */
  function mounted(frame) {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        if (!pictures.has(ruleset)) draw(ruleset);
      },
      { rootMargin: '300px' },
    );
    observer.observe(frame);
  }
  return html('div', { class: 'picture', mounted }, pictures.get(ruleset));
}
