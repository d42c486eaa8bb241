import { isMyTurn, mySeats, pageOf } from '../api/games.js';
import { gather, secondsUntil } from '../api/http.js';
import { me } from '../api/identity.js';
import { seatIcon } from '../board/pieces.js';
import { seatName } from '../record/names.js';
import { dayInWords } from '../record/terms.js';
import { counted, duration, listed } from '../record/words.js';
import { button } from '../ui/controls.js';
import { html, redraw } from '../ui/dom.js';

const PAGE = 6;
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
      : `${game.details.names?.[result.winner] ?? seats[result.winner].label} won`;
  if (turn && isMyTurn(game)) return 'Your turn';
  if (turn) return `${seats[turn.seat].label} to play`;
  if (isChallenge(game)) return 'You are asked';
  return `${counted(seats.filter(({ status }) => status !== 'playing').length, 'seat')} to fill`;
}

/** @param {Game} game */
function when({ turn, result, details, updated_at }) {
  if (turn?.deadline) return `${duration(secondsUntil(turn.deadline))} left`;
  return result && details.date ? dayInWords(details.date) : day.format(new Date(updated_at));
}

/**
 * @param {Game} game
 * @param {Ruleset[]} rulesets
 */
function row(game, rulesets) {
  const name = rulesets.find(({ id }) => id === game.ruleset)?.name ?? game.ruleset;
  const people = new Map(
    game.seats.flatMap((seat) =>
      seat.player ? [[game.details.names ? seat.seat : seat.player.id, seatName(game, seat.seat)]] : [],
    ),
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
      html(
        'span',
        { class: 'grow' },
        html('b', {}, name, game.details.title && ' · ', html('bdi', {}, game.details.title)),
        html('bdi', {}, company),
        game.start_position && html('small', { class: 'quiet' }, 'From a given position'),
      ),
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
async function gatherGames(paths, wanted) {
  /** @type {Map<string, Game>} */
  const found = new Map();
  for (const path of paths)
    if (found.size < wanted) for (const game of await gather(path, 'games', wanted)) found.set(game.id, game);
  return [...found.values()];
}

/**
 * @param {Ruleset[]} rulesets
 * @param {{title: string, paths: () => string[], whenEmpty?: string, page?: number}} source without `whenEmpty`, an empty list hides
 */
export function gameList(rulesets, { title, paths, whenEmpty, page = PAGE }) {
  const rows = html('ul', { class: 'rows links' });
  let shown = page;
  let latest = 0;
  const showMore = () => {
    shown += 2 * page;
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
    const asking = ++latest;
    const games = await gatherGames(paths(), shown + 1);
    const visible = games.slice(0, shown);
    if (asking !== latest) return visible;
    redraw(rows, [visible, visible.map(when), me()?.id], () => visible.map((game) => row(game, rulesets)));
    more.hidden = games.length <= shown;
    empty.hidden = games.length > 0;
    element.hidden = games.length === 0 && !whenEmpty;
    return visible;
  }
  return { element, refresh };
}
