import { BOT_LEVELS, mySeats, pageOf, takeSeat } from '../../api/games.js';
import { change, get, request } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { ensurePlayer } from '../../api/player.js';
import { seatIcon } from '../../board/pieces.js';
import { capitalised, occupant } from '../../record/words.js';
import { button, confirmFirst, field, select, shareableLink } from '../../ui/controls.js';
import { dropFragment, fill, fragmentParameter, html, redraw } from '../../ui/dom.js';
import { report } from '../../ui/notices.js';
import { nameInput } from '../../ui/profile.js';

/** @param {Seat} seat */
const isFree = ({ status }) => status === 'open' || status === 'invite';

/**
 * The table before play: taking seats, inviting, and filling the rest with bots.
 * @param {import('../scene.js').Sitting} sitting
 */
export function lobbyPanel({ table }) {
  const element = html('section', { class: 'card stack lobby', 'aria-label': 'Seating', tabindex: -1 });
  const name = nameInput();
  const level = select(BOT_LEVELS.map((each) => [each, capitalised(each)]));
  const link = html('div');

  /** @param {Game & {events: GameEvent[]}} answer */
  const absorb = ({ events, ...game }) => table.absorb(events, game);
  const isCreator = () => me()?.id === table.game.creator;

  /** @param {Seat} seat */
  async function sit({ seat, status }) {
    await ensurePlayer(name.value);
    const invite = (status === 'invite' && fragmentParameter('invite')) || undefined;
    absorb(await takeSeat(table.game, { seat, invite }));
    if (table.game.status !== 'waiting') dropFragment();
  }

  async function fillWithBots() {
    for (const { seat } of table.game.seats.filter(isFree))
      absorb(await change(`${table.path}/seats`, { seat, bot: level.value }));
  }

  /** The code rides in the fragment, which browsers never send to a server. */
  async function showLink() {
    const needsCode = isCreator() && table.game.seats.some(({ status }) => status === 'invite');
    const fragment = needsCode ? `#${new URLSearchParams(await get(`${table.path}/invite`))}` : '';
    fill(
      link,
      shareableLink(
        needsCode ? 'Invite link' : 'Link to this table',
        location.origin + pageOf(table.game) + fragment,
      ),
    );
  }

  function askToCancel() {
    const cancel = async () => absorb(await change(`${table.path}/cancel`));
    confirmFirst('Cancel this game?', 'The table closes for everyone.', [['Cancel the game', cancel]]);
  }

  /** @param {Seat} seat */
  function row(seat) {
    const mine = mySeats(table.game).includes(seat);
    const challenged = seat.status === 'challenged';
    const invited = seat.status === 'invite' && (isCreator() || fragmentParameter('invite') !== null);
    const maySit = seat.status === 'open' || invited || (mine && challenged);
    const leaving = mine ? (challenged ? 'Decline' : 'Leave') : isCreator() && !isFree(seat) && 'Remove';
    const free = async () => absorb(await request('DELETE', `${table.path}/seats/${seat.seat}`));
    const seated = mySeats(table.game).some(({ status }) => status === 'playing');
    return html(
      'li',
      {},
      seatIcon(seat),
      html(
        'span',
        { class: 'grow' },
        html('b', {}, seat.label, challenged && ': asked'),
        html('bdi', {}, occupant(seat), mine && ' (you)'),
      ),
      maySit &&
        button('Sit here', () => sit(seat), {
          class: !seated && 'primary',
          'aria-label': `Sit here as ${seat.label}`,
        }),
      leaving && button(leaving, free, { 'aria-label': `${leaving}: ${seat.label}` }),
    );
  }

  function draw() {
    const { seats } = table.game;
    const hosting = isCreator() && seats.some(isFree);
    if (hosting) showLink().catch(report);
    return [
      html('h2', {}, 'Waiting for players'),
      html('p', { class: 'quiet' }, 'Play begins when every seat is taken.'),
      !me() && field('Your name', name),
      html('ul', { class: 'rows' }, ...seats.map(row)),
      hosting && link,
      hosting &&
        html(
          'div',
          { class: 'inline' },
          field('Or let bots play', level),
          button('Fill with bots', fillWithBots),
        ),
      isCreator() && html('div', {}, button('Cancel this game', askToCancel, { class: 'plain' })),
    ];
  }

  function update() {
    element.hidden = table.game.status !== 'waiting';
    if (!element.hidden) redraw(element, [table.game.seats, me()?.id], draw);
  }
  return { element, update };
}
