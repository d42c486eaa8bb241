// The page that other sites frame: one game, to watch and replay. It asks as a stranger, and never reads a token.
import { ROOT, fragmentParameter, linkTo, withQuery } from './api/address.js';
import { request } from './api/http.js';
import { Board, boardView } from './board/board.js';
import { markLayers } from './board/marks.js';
import { seatIcon } from './board/pieces.js';
import { listenForArrowKeys, replayControls } from './game/panels/replay.js';
import { Playback } from './game/state/playback.js';
import { GameRecord } from './record/game-record.js';
import { seatName, sideName } from './record/names.js';
import { describeEvent } from './record/sentences.js';
import { loadMessages, t } from './text/messages.js';
import { html, mount } from './ui/render.js';
import { offlineBanner, watchConnection } from './ui/toasts.js';

const WAIT_SECONDS = 25;
const HIDDEN_MS = 10_000;

const id = location.pathname.slice(`${ROOT}embed/`.length);
const root = /** @type {Element} */ (document.getElementById('app'));

/** @type {(path: string, wait?: number) => Promise<any>} */
const get = (path, wait) => request('GET', path, { token: '', wait, cache: 'default' });

/** @param {GameRecord} store */
async function catchUp(store, wait = 0) {
  const page = await get(withQuery(`/v1/games/${id}/events`, { after: store.events.length, wait }), wait);
  if (page.events.length > 0) store.apply(page.events, page.more ? undefined : await get(`/v1/games/${id}`));
}

/** @param {{store: GameRecord, playback: Playback}} state */
function view(state) {
  const { store, playback } = state;
  const { game, ruleset } = store;
  const { event } = playback;
  const frame = store.frames[playback.cursor];
  const board = new Board(store, frame.position);
  const layers = markLayers(board, {
    offer: null,
    suggestion: null,
    lastMove: event.type === 'moved' ? event : null,
  });
  const link = linkTo(`/games/${id}`, playback.mode === 'live' ? {} : { at: String(playback.cursor) });
  return html(
    'main',
    { class: 'embed' },
    html(
      'header',
      {},
      html('h1', {}, ruleset.display_name),
      html('a', { href: link, target: '_blank', rel: 'noopener' }, t('embed_open')),
    ),
    html(
      'ul',
      { class: 'legend' },
      game.seats.map((seat) =>
        html(
          'li',
          {},
          seatIcon(seat),
          html('span', { class: 'visually-hidden' }, sideName(seat)),
          html('bdi', {}, seatName(game, seat.seat)),
        ),
      ),
    ),
    boardView(board, { ...frame, layers }, { role: 'img', 'aria-label': t('board') }),
    html('p', { class: 'last-event', role: 'status' }, describeEvent(event, store)),
    replayControls(state),
  );
}

async function show() {
  const game = await get(`/v1/games/${id}`);
  const [ruleset, layout] = await Promise.all(
    ['', '/layout'].map((part) => get(withQuery(`/v1/rulesets/${game.ruleset}${part}`, game.options))),
  );
  const store = new GameRecord(game, { ruleset, layout });
  while (store.events.length < game.version) await catchUp(store);
  const state = { store, playback: new Playback(store, store.events.length) };
  const seek = () =>
    Number(fragmentParameter('at')) > 0 && state.playback.seek(Math.floor(Number(fragmentParameter('at'))));
  addEventListener('hashchange', seek);
  seek();
  listenForArrowKeys(state);
  document.title = `${ruleset.display_name} · Tablas`;
  mount(root, () => [view(state), offlineBanner()]);
  // A browser has six connections to a host, so a hidden page holds none.
  while (store.game.status !== 'finished' || store.events.length < store.game.version) {
    if (document.hidden) await new Promise((resolve) => setTimeout(resolve, HIDDEN_MS));
    await catchUp(store, document.hidden ? 0 : WAIT_SECONDS);
  }
}

await loadMessages();
watchConnection();
mount(root, () => [html('main', { class: 'loading muted' }, t('loading')), offlineBanner()]);
await show().catch(() =>
  mount(root, () => [html('main', { class: 'card failure', role: 'alert' }, t('embed_unavailable'))]),
);
