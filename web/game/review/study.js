import { withQuery } from '../../api/address.js';
import { BOT_LEVELS, createGame, pageOf } from '../../api/games.js';
import { get } from '../../api/http.js';
import { botName } from '../../record/names.js';
import { field, form, leaveFor, openDialog, select } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';

/** @import {Sitting} from '../scene.js' */

/**
 * A new game begins with a throw, so a moment in the middle of a turn goes back to that turn's start.
 * @param {Sitting} sitting
 */
async function startingPoint({ table, playback }) {
  const { frames, events, path } = table;
  const seq = Math.max(playback.cursor, events.findIndex(({ type }) => type === 'game_started') + 1);
  const { roll, turn: number } = frames[seq];
  /** @type {Game} */
  const { turn } = await get(withQuery(path, { at: seq }));
  if (roll && turn?.action !== 'roll') return { frame: frames[roll.seq], seat: roll.seat, number };
  return { frame: frames[seq], seat: turn?.seat ?? 0, number: number + 1 };
}

/**
 * Offers a game against bots from the moment on view.
 * @param {Sitting} sitting
 */
export async function openStudy(sitting) {
  const { game } = sitting.table;
  const { frame, seat: first, number } = await startingPoint(sitting);
  if (frame.left.length > 0) {
    const gone = game.seats[frame.left[0]].label;
    openDialog(
      'Try it from here',
      html('p', {}, `A new game needs every seat. Go back to before ${gone} left.`),
    );
    return;
  }
  const side = select(
    game.seats.map(({ seat, label }) => [String(seat), label]),
    String(first),
  );
  const level = select(
    BOT_LEVELS.map((each) => [each, botName(each)]),
    'hard',
  );
  async function begin() {
    const study = await createGame({
      ruleset: game.ruleset,
      options: game.options,
      position: frame.position,
      first_seat: first,
      visibility: 'unlisted',
      seats: game.seats.map(({ seat }) => (String(seat) === side.value ? 'me' : `bot:${level.value}`)),
    });
    await leaveFor(pageOf(study));
  }
  const outline = `A new, unlisted game from the start of turn ${number}, with ${game.seats[first].label} to throw afresh.`;
  openDialog(
    'Try it from here',
    form(
      'stack',
      begin,
      html('p', {}, outline),
      html('div', { class: 'pairs' }, field('Play as', side), field('Against', level)),
      html('button', { class: 'primary' }, 'Play from here'),
    ),
  );
}
