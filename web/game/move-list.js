import { seatIcon } from '../board/pieces.js';
import { isNotable, playInBrief, tell } from '../record/words.js';
import { html } from '../ui/dom.js';
import { percent } from './review/words.js';

/** @type {Record<string, number>} how many events each key steps by */
const KEY_STEPS = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

/**
 * Every event in words. Only the current one is a tab stop; the arrow keys reach the rest.
 * @param {import('./scene.js').Sitting} sitting
 */
export function moveList({ table, playback, review }) {
  /** @param {KeyboardEvent} event */
  function keydown(event) {
    if (!Object.hasOwn(KEY_STEPS, event.key)) return;
    event.preventDefault();
    playback.seek(playback.cursor + KEY_STEPS[event.key]);
  }
  const element = html('ol', { class: 'card move-list', 'aria-label': 'Moves', keydown });
  /** @type {HTMLButtonElement[]} */
  const entries = [];
  /** @type {HTMLButtonElement | undefined} */
  let current;
  /** False while the reader has scrolled away from the current entry. */
  let following = true;
  let ownScrollTop = 0;

  /** @param {GameEvent} event */
  function append(event) {
    const opensTurn = event.type === 'dice_rolled';
    const entry = html(
      'button',
      {
        type: 'button',
        tabindex: -1,
        class: isNotable(event, table.ruleset) && 'notable',
        click: () => playback.seek(event.seq),
      },
      html(
        'span',
        { class: 'margin' },
        opensTurn && table.frames[event.seq].turn,
        opensTurn && seatIcon(table.ruleset.seats[event.seat]),
      ),
      tell(event, table) || event.type,
    );
    if (event.type === 'taken_back')
      entries.slice(event.undone - 1).forEach((each) => each.classList.add('undone'));
    entries.push(entry);
    element.append(html('li', { class: opensTurn && 'opens-turn' }, entry));
  }

  /** @param {number} share of the current entry's height that may be cut off */
  function isInView(share) {
    if (!current) return true;
    const top = current.offsetTop - element.scrollTop;
    const slack = current.offsetHeight * share;
    return top >= -slack && top + current.offsetHeight <= element.clientHeight + slack;
  }

  // scrollIntoView would drag the whole page away from the board.
  function reveal() {
    if (!following || !current || isInView(0)) return;
    element.scrollTop = current.offsetTop - (element.clientHeight - current.offsetHeight) / 2;
    ownScrollTop = element.scrollTop;
  }
  element.addEventListener('scroll', () => {
    if (element.scrollTop !== ownScrollTop) following = isInView(1);
  });
  playback.addEventListener('seek', () => {
    following = true;
    requestAnimationFrame(reveal);
  });
  new ResizeObserver(reveal).observe(element);

  /** @type {AnalysedTurn[]} */
  let marked = [];
  function markWorst() {
    for (const { seq } of marked) entries[seq - 1]?.querySelector('small')?.remove();
    marked = review.worst;
    for (const { seq, loss, best } of marked) {
      const note = `Gave up ${percent(loss)}. Better: ${playInBrief(best, table.ruleset)}.`;
      entries[seq - 1]?.append(html('small', {}, note));
    }
  }

  function update() {
    element.hidden = table.game.status === 'waiting';
    table.events.slice(entries.length, playback.reached).forEach(append);
    if (marked !== review.worst) markWorst();
    const next = entries[playback.cursor - 1];
    if (next === current) return;
    current?.removeAttribute('aria-current');
    current?.setAttribute('tabindex', '-1');
    next.setAttribute('aria-current', 'step');
    next.setAttribute('tabindex', '0');
    if (element.contains(document.activeElement)) next.focus({ preventScroll: true });
    current = next;
    requestAnimationFrame(reveal);
  }
  return { element, update };
}
