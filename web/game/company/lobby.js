import { linkTo } from '../../api/address.js';
import { BOT_LEVELS, mySeats, takeSeat } from '../../api/games.js';
import { change, get, request } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { ensurePlayer } from '../../api/player.js';
import { keep, recall } from '../../api/storage.js';
import { seatIcon } from '../../board/pieces.js';
import { seatName } from '../../record/names.js';
import { capitalised } from '../../record/words.js';
import { button, confirmFirst, field, select, shareableLink } from '../../ui/controls.js';
import { dropFragment, fill, fragmentParameter, html, redraw } from '../../ui/dom.js';
import { report } from '../../ui/notices.js';
import { newcomerFields } from '../../player/name.js';
import { departures } from './seating.js';
import { termsList } from './terms.js';

/** @param {Seat} seat */
const isFree = ({ status }) => status === 'open' || status === 'invite';

/**
 * The table before play: its terms, taking seats, inviting, and seating bots.
 * @param {import('../scene.js').Sitting} sitting
 */
export function lobbyPanel({ table }) {
  const element = html('section', { class: 'card stack lobby', 'aria-label': 'Seating', tabindex: -1 });
  const name = newcomerFields();
  const level = select(BOT_LEVELS.map((each) => [each, capitalised(each)]));
  const link = html('div');

  // The code is kept, so that a friend who comes back without the link can still sit down.
  const inviteKey = `invite:${table.game.id}`;
  const invite = fragmentParameter('invite') ?? recall(inviteKey);
  keep(inviteKey, invite);

  /** @param {Game & {events: GameEvent[]}} answer */
  const absorb = ({ events, ...game }) => table.absorb(events, game);
  const isCreator = () => me()?.id === table.game.creator;
  const isInvited = () => isCreator() || invite !== null;
  const takesBots = () => isCreator() && table.game.dice_source === 'server';

  /** @param {Seat} seat */
  async function sit({ seat, status }) {
    await ensurePlayer();
    absorb(await takeSeat(table.game, { seat, invite: status === 'invite' && !isCreator() ? invite : null }));
  }

  /** @param {Seat} seat */
  const seatBot = async ({ seat }) => absorb(await change(`${table.path}/seats`, { seat, bot: level.value }));

  async function fillWithBots() {
    for (const seat of table.game.seats.keys())
      if (isFree(table.game.seats[seat])) await seatBot(table.game.seats[seat]);
  }

  /** @param {Seat} seat */
  const free = async ({ seat }) => absorb(await request('DELETE', `${table.path}/seats/${seat}`));

  /** @param {Seat} seat */
  function leave(seat) {
    const [created] = table.events;
    const wasOpen = created.type === 'game_created' && created.seats[seat.seat] === 'open';
    if (wasOpen || isInvited()) return free(seat);
    const consequence = 'To sit down again, you would need an invite link from the host.';
    confirmFirst('Give up this seat?', consequence, [['Give it up', () => free(seat)]]);
  }

  async function showLink() {
    const needsCode = table.game.seats.some(({ status }) => status === 'invite');
    const url = linkTo(`/games/${table.game.id}`, needsCode ? await get(`${table.path}/invite`) : undefined);
    redraw(link, url, () => [shareableLink(needsCode ? 'Invite link' : 'Link to this table', url)]);
  }

  function askToCancel() {
    const cancel = async () => absorb(await change(`${table.path}/cancel`));
    confirmFirst('Cancel this game?', 'The table closes for everyone.', [['Cancel the game', cancel]]);
  }

  /** @param {Seat} seat */
  function actions(seat) {
    const mine = mySeats(table.game).includes(seat);
    const challenged = seat.status === 'challenged';
    const seated = mySeats(table.game).some(({ status }) => status === 'playing');
    const maySit =
      seat.status === 'open' || (seat.status === 'invite' && isInvited()) || (mine && challenged);
    const sitting = seated ? 'Sit here too' : 'Sit here';
    /** @type {(label: string, action: (seat: Seat) => unknown) => HTMLElement} */
    const offer = (label, action) =>
      button(label, () => action(seat), { 'aria-label': `${label}: ${seat.label}` });
    return [
      maySit &&
        button(sitting, () => sit(seat), {
          class: seated ? 'plain' : 'primary',
          'aria-label': `${sitting} as ${seat.label}`,
        }),
      isFree(seat) && takesBots() && offer('Bot', seatBot),
      mine && (challenged ? offer('Decline', free) : offer('Leave', leave)),
      !mine && !isFree(seat) && isCreator() && offer('Remove', free),
    ];
  }

  /** @param {Seat} seat */
  function row(seat) {
    const { game } = table;
    const role = mySeats(game).includes(seat) ? ' (you)' : seat.player?.id === game.creator && ' (host)';
    return html(
      'li',
      {},
      seatIcon(seat),
      html(
        'span',
        { class: 'grow' },
        html('b', {}, seat.label, seat.status === 'challenged' && ': asked'),
        html('span', { class: 'quiet' }, html('bdi', {}, seatName(game, seat.seat)), role),
      ),
      ...actions(seat),
    );
  }

  /** @param {import('./seating.js').Departure} departure */
  function absence({ seat, player, how }) {
    const { creator, seats } = table.game;
    if (player === me()?.id) return null;
    if (player === creator) return 'The host has got up from this table.';
    return (
      how === 'declined' && isFree(seats[seat]) && `The player asked to be ${seats[seat].label} has declined.`
    );
  }

  function draw() {
    const hosting = isCreator() && table.game.seats.some(isFree);
    if (hosting) showLink().catch(report);
    return [
      html('h2', {}, 'Waiting for players'),
      html('p', { class: 'quiet' }, 'Play begins when every seat is taken.'),
      ...departures(table)
        .map(absence)
        .map((sentence) => sentence && html('p', { class: 'finding' }, sentence)),
      hosting && link,
      termsList(table),
      name,
      html('ul', { class: 'rows' }, ...table.game.seats.map(row)),
      hosting &&
        takesBots() &&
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
    if (!element.hidden) return redraw(element, [table.game.seats, table.events.length, me()?.id], draw);
    if (element.hasChildNodes()) fill(element);
    if (recall(inviteKey)) keep(inviteKey, null);
    if (fragmentParameter('invite')) dropFragment();
  }
  return { element, update };
}
