import { isMyTurn, mySeats, pageOf } from '../api/games.js';
import { get, secondsUntil } from '../api/http.js';
import { me } from '../api/identity.js';
import { seatIcon } from '../board/pieces.js';
import { seatName } from '../record/names.js';
import { counted, duration, listed } from '../record/words.js';
import { button } from '../ui/controls.js';
import { html, redraw } from '../ui/dom.js';

const PAGE = 6;
const MOST_PER_REQUEST = 200;
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** @param {Game} game */
const isChallenge = (game) =>
  game.status === 'waiting' && mySeats(game).some(({ status }) => status === 'challenged');

/** @type {Record<string, string>} */
const HOW_I_LEFT = {
  resigned: 'You resigned',
  timeout: 'You ran out of time',
  absent: 'You were put out',
  no_counters: 'You were knocked out',
};

/** @type {Record<string, string>} */
const WITHOUT_WINNER = { cancelled: 'Cancelled', abandoned: 'Left unfinished' };

/**
 * How it went for this browser's player, unless they played every side or none.
 * @param {Game} game
 */
function myOutcome(game) {
  const mine = mySeats(game);
  if (mine.length === 0 || mine.length === game.seats.length) return null;
  const winner = game.result?.winner ?? null;
  if (mine.some(({ seat }) => seat === winner)) return 'You won';
  if (mine.every(({ status }) => status === 'left'))
    return HOW_I_LEFT[mine[0].left_reason ?? ''] ?? 'You left';
  return winner === null ? null : 'You lost';
}

/** @param {Game} game */
function standing(game) {
  const { turn, result, seats } = game;
  const outcome = myOutcome(game);
  if (outcome) return outcome;
  if (result)
    return result.winner === null
      ? (WITHOUT_WINNER[result.reason] ?? 'Drawn')
      : `${seats[result.winner].label} won`;
  if (turn && isMyTurn(game)) return 'Your turn';
  if (turn) return `${seats[turn.seat].label} to play`;
  if (isChallenge(game)) return 'You are asked';
  return `${counted(seats.filter(({ status }) => status !== 'playing').length, 'seat')} to fill`;
}

/** @param {Game} game */
const when = ({ turn, updated_at }) =>
  turn?.deadline ? `${duration(secondsUntil(turn.deadline))} left` : day.format(new Date(updated_at));

/**
 * @param {Game} game
 * @param {Ruleset[]} rulesets
 */
function row(game, rulesets) {
  const name = rulesets.find(({ id }) => id === game.ruleset)?.name ?? game.ruleset;
  const people = new Map(
    game.seats.flatMap((seat) => (seat.player ? [[seat.player.id, seatName(game, seat.seat)]] : [])),
  );
  const bots = game.seats.filter(({ bot }) => bot).length;
  const company = listed([...people.values(), ...(bots ? [counted(bots, 'bot')] : [])]);
  const featured = game.seats[game.result?.winner ?? game.turn?.seat ?? 0];
  return html(
    'li',
    {},
    html(
      'a',
      { href: pageOf(game) },
      seatIcon(featured),
      html('span', { class: 'grow' }, html('b', {}, name), html('bdi', {}, company)),
      html(
        'span',
        { class: 'standing' },
        html('span', { class: (isMyTurn(game) || isChallenge(game)) && 'calling' }, standing(game)),
        html('small', {}, when(game)),
      ),
    ),
  );
}

/**
 * The first `wanted` games of several lists in turn, each game once.
 * @param {string[]} paths
 * @param {number} wanted
 */
async function gather(paths, wanted) {
  /** @type {Map<string, Game>} */
  const found = new Map();
  for (const path of paths) {
    const url = new URL(path, location.origin);
    url.searchParams.set('limit', String(Math.min(wanted, MOST_PER_REQUEST)));
    while (found.size < wanted) {
      const { games, next } = await get(url.pathname + url.search);
      for (const game of games) found.set(game.id, game);
      if (!next) break;
      url.searchParams.set('cursor', next);
    }
  }
  return [...found.values()];
}

/**
 * @param {Ruleset[]} rulesets
 * @param {{title: string, paths: () => string[], whenEmpty?: string}} source without `whenEmpty`, an empty list hides
 */
function gameList(rulesets, { title, paths, whenEmpty }) {
  const rows = html('ul', { class: 'rows links' });
  let shown = PAGE;
  const showMore = () => {
    shown += 2 * PAGE;
    return refresh();
  };
  const more = button('Show more', showMore, { class: 'plain', hidden: true });
  const empty = html('p', { class: 'quiet', hidden: true }, whenEmpty);
  const element = html(
    'section',
    { class: 'card list', 'aria-label': title, hidden: !whenEmpty },
    html('h2', {}, title),
    rows,
    empty,
    more,
  );

  async function refresh() {
    const games = await gather(paths(), shown + 1);
    const visible = games.slice(0, shown);
    redraw(rows, [visible, visible.map(when), me()?.id], () => visible.map((game) => row(game, rulesets)));
    more.hidden = games.length <= shown;
    empty.hidden = games.length > 0;
    element.hidden = games.length === 0 && !whenEmpty;
  }
  return { element, refresh };
}

const MY_LISTS = ['turn=mine', 'status=waiting', 'status=active', 'status=finished'].map(
  (query) => `/v1/me/games?${query}`,
);

/** @param {Ruleset[]} rulesets */
export const gameLists = (rulesets) => ({
  mine: gameList(rulesets, { title: 'My games', paths: () => (me() ? MY_LISTS : []) }),
  open: gameList(rulesets, {
    title: 'Open tables',
    paths: () => ['/v1/games?open=true'],
    whenEmpty: 'Nobody is looking for a player. Set up a game with a seat for anyone, and it shows here.',
  }),
  running: gameList(rulesets, {
    title: 'Being played',
    paths: () => ['/v1/games?status=active'],
    whenEmpty: 'No game to watch just now.',
  }),
  archive: gameList(rulesets, {
    title: 'Archive',
    paths: () => ['/v1/games?status=finished'],
    whenEmpty: 'Finished games are kept here, to replay and to check.',
  }),
});
