import { withQuery } from '../../api/address.js';
import { BOT_LEVELS, createGame, pageOf } from '../../api/games.js';
import { get } from '../../api/http.js';
import { botName } from '../../record/names.js';
import { t } from '../../text/messages.js';
import { bound, field, form, navigate, select } from '../../ui/controls.js';
import { openDialog } from '../../ui/dialogs.js';
import { html } from '../../ui/render.js';

/**
 * A new game begins with a throw, so a moment in the middle of a turn goes back to that turn's start.
 * @param {GameState} state
 */
async function startingPoint({ store, playback }) {
  const { frames, events, path } = store;
  const seq = Math.max(playback.cursor, events.findIndex(({ type }) => type === 'game_started') + 1);
  const { roll, turn: number } = frames[seq];
  /** @type {Game} */
  const { turn } = await get(withQuery(path, { at: seq }));
  if (roll && turn?.action !== 'roll') return { frame: frames[roll.seq], seat: roll.seat, number };
  return { frame: frames[seq], seat: turn?.seat ?? 0, number: number + 1 };
}

/**
 * Offers a game against bots from the moment on view.
 * @param {GameState} state
 */
export async function openPlayFromHere(state) {
  const { ruleset, options, seats } = state.store.game;
  const { frame, seat: first, number } = await startingPoint(state);
  const title = t('from_here');
  if (frame.left.length > 0)
    return void openDialog(title, () =>
      html('p', {}, t('from_here_seat_missing', { side: seats[frame.left[0]].label })),
    );

  const choice = { seat: String(first), level: 'hard' };
  async function begin() {
    const game = await createGame({
      ruleset,
      options,
      position: frame.position,
      first_seat: first,
      visibility: 'unlisted',
      seats: seats.map(({ seat }) => (String(seat) === choice.seat ? 'me' : `bot:${choice.level}`)),
    });
    await navigate(pageOf(game));
  }
  openDialog(title, () =>
    form(
      'stack',
      begin,
      html('p', {}, t('from_here_explained', { turn: number, side: seats[first].label })),
      html(
        'div',
        { class: 'pairs' },
        field(
          t('from_here_seat'),
          select(
            bound(choice, 'seat'),
            seats.map(({ seat, label }) => [seat, label]),
          ),
        ),
        field(
          t('from_here_level'),
          select(
            bound(choice, 'level'),
            BOT_LEVELS.map((level) => [level, botName(level)]),
          ),
        ),
      ),
      html('button', { class: 'primary' }, t('from_here_begin')),
    ),
  );
}
