import { fragmentParameter } from '../../api/address.js';
import { describeEvent } from '../../record/sentences.js';
import { t } from '../../text/messages.js';
import { button, enabledIf, valued } from '../../ui/controls.js';
import { html, svg } from '../../ui/render.js';
import { announce } from '../../ui/toasts.js';

/** @typedef {{store: import('../../record/game-record.js').GameRecord, playback: GameState['playback']}} Replay */

const ICONS = {
  first: 'M5 5h3v14H5zM20 5v14L9 12z',
  previous: 'M15 5l2 2-5 5 5 5-2 2-7-7z',
  play: 'M7 4v16l13-8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  next: 'M9 5 7 7l5 5-5 5 2 2 7-7z',
  last: 'M16 5h3v14h-3zM4 5v14l11-7z',
};

/** @param {keyof typeof ICONS} name */
const icon = (name) =>
  svg(
    'svg',
    { class: 'control-icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: ICONS[name] }),
  );

/** Safari refuses more than a hundred changes of address in half a minute. */
const ADDRESS_MS = 350;

/**
 * Keeps `#at=SEQ` and the moment on view the same, whichever of them changes.
 * @param {GameState['playback']} playback
 */
export function syncMomentWithUrl(playback) {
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

/** @param {Replay} state */
function stepBack({ store, playback }) {
  playback.seek(playback.cursor - 1);
  announce(describeEvent(playback.event, store));
}

/** @param {Replay} state */
const stepForward = ({ playback }) => playback.seek(playback.cursor + 1);

/** @param {Replay} state */
export function listenForArrowKeys(state) {
  addEventListener('keydown', (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const isTyping = event.target instanceof Element && event.target.closest('input, select, dialog');
    if (state.store.game.status === 'waiting' || isModified || isTyping) return;
    if (event.key === 'ArrowLeft') stepBack(state);
    if (event.key === 'ArrowRight') stepForward(state);
  });
}

/** @param {Replay} state */
export function replayControls(state) {
  const { store, playback } = state;
  const { cursor, lastSeq } = playback;
  const [back, forward] = [enabledIf(cursor > 1), enabledIf(cursor < lastSeq)];
  return html(
    'section',
    { class: 'card replay-controls', 'aria-label': t('replay') },
    button(icon('first'), () => playback.seek(1), { 'aria-label': t('replay_first'), ...back }),
    button(icon('previous'), () => stepBack(state), {
      'aria-label': t('replay_back'),
      'data-repeats': true,
      ...back,
    }),
    playback.mode === 'replaying'
      ? button(icon('pause'), () => playback.seek(playback.cursor), { 'aria-label': t('replay_pause') })
      : button(icon('play'), () => playback.replay(), { 'aria-label': t('replay_play') }),
    button(icon('next'), () => stepForward(state), {
      'aria-label': t('replay_forward'),
      'data-repeats': true,
      ...forward,
    }),
    button(icon('last'), () => playback.seek(playback.lastSeq), {
      'aria-label': t('replay_latest'),
      ...forward,
    }),
    html('input', {
      type: 'range',
      min: 1,
      max: lastSeq,
      'aria-label': t('replay_slider'),
      'aria-valuetext': t('replay_position', {
        seq: cursor,
        total: lastSeq,
        event: describeEvent(playback.event, store),
      }),
      ...valued(String(cursor), (seq) => playback.seek(Number(seq))),
    }),
  );
}
