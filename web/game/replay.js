import { tell } from '../record/words.js';
import { button, enable } from '../ui/controls.js';
import { fragmentParameter, html, redraw, svg } from '../ui/dom.js';
import { announce } from '../ui/notices.js';

/** @import {Sitting} from './scene.js' */

const GLYPHS = {
  first: 'M5 5h3v14H5zM20 5v14L9 12z',
  previous: 'M15 5l2 2-5 5 5 5-2 2-7-7z',
  play: 'M7 4v16l13-8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  next: 'M9 5 7 7l5 5-5 5 2 2 7-7z',
  last: 'M16 5h3v14h-3zM4 5v14l11-7z',
};

/** @param {keyof typeof GLYPHS} name */
const glyph = (name) =>
  svg(
    'svg',
    { class: 'glyph', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: GLYPHS[name] }),
  );

/** Safari refuses more than a hundred changes of address in half a minute. */
const ADDRESS_MS = 350;

/**
 * Keeps `#at=SEQ` and the moment on view the same, whichever of them changes.
 * @param {import('./playback.js').Playback} playback
 */
export function followAddress(playback) {
  function read() {
    const moment = Number(fragmentParameter('at'));
    if (Number.isInteger(moment) && moment > 0) playback.seek(moment);
  }
  let timer = 0;
  function write() {
    timer = 0;
    const moment = playback.mode === 'live' ? null : String(playback.cursor);
    if (moment === fragmentParameter('at')) return;
    history.replaceState(history.state, '', location.pathname + (moment ? `#at=${moment}` : ''));
  }
  addEventListener('hashchange', read);
  playback.addEventListener('change', () => (timer ||= setTimeout(write, ADDRESS_MS)));
  read();
}

/**
 * Stepping, scrubbing and playing through the log.
 * @param {Sitting} sitting
 */
export function transport({ table, playback }) {
  const sentence = () => tell(playback.event, table);
  const toggle = () => (playback.mode === 'replaying' ? playback.seek(playback.cursor) : playback.replay());
  const stepBack = () => {
    playback.seek(playback.cursor - 1);
    announce(sentence());
  };
  const stepOn = () => playback.seek(playback.cursor + 1);
  const first = button(glyph('first'), () => playback.seek(1), { 'aria-label': 'First event' });
  const previous = button(glyph('previous'), stepBack, { 'aria-label': 'Step back', 'data-repeats': true });
  const play = button(null, toggle);
  const next = button(glyph('next'), stepOn, { 'aria-label': 'Step forward', 'data-repeats': true });
  const last = button(glyph('last'), () => playback.seek(playback.end), { 'aria-label': 'Latest event' });
  const scrubber = html('input', {
    type: 'range',
    min: 1,
    'aria-label': 'Moment of the game',
  });
  scrubber.addEventListener('input', () => playback.seek(scrubber.valueAsNumber));
  const element = html(
    'section',
    { class: 'card transport', 'aria-label': 'Replay' },
    first,
    previous,
    play,
    next,
    last,
    scrubber,
  );

  addEventListener('keydown', (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (
      element.hidden ||
      modified ||
      (event.target instanceof Element && event.target.closest('input, select, dialog'))
    )
      return;
    if (event.key === 'ArrowLeft') stepBack();
    if (event.key === 'ArrowRight') stepOn();
  });

  function update() {
    element.hidden = table.game.status === 'waiting';
    const { cursor, end } = playback;
    const playing = playback.mode === 'replaying';
    redraw(play, playing, () => [glyph(playing ? 'pause' : 'play')]);
    play.setAttribute('aria-label', playing ? 'Pause' : 'Play');
    for (const each of [first, previous]) enable(each, cursor > 1);
    for (const each of [next, last]) enable(each, cursor < end);
    scrubber.max = String(end);
    scrubber.value = String(cursor);
    scrubber.setAttribute('aria-valuetext', `${cursor} of ${end}: ${sentence()}`);
  }
  return { element, update };
}
