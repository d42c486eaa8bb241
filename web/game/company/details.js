import { mySeats } from '../../api/games.js';
import { request } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { seatIcon } from '../../board/pieces.js';
import { form, openDialog } from '../../ui/controls.js';
import { nameFields, occasionFields } from '../../ui/details.js';
import { html } from '../../ui/dom.js';

/** @param {Game} game */
export const mayEditDetails = ({ creator, imported, status, seats }) =>
  creator === me()?.id &&
  !imported &&
  (status === 'waiting' || seats.every(({ player }) => !player || player.id === creator));

/** @param {import('../table.js').Table} table */
export function openDetails(table) {
  const { game } = table;
  const occasion = occasionFields(game.details);
  const labels = game.seats.map((side) => [seatIcon(side), side.label]);
  const hasNames = game.status !== 'waiting' && mySeats(game).length === labels.length;
  const parts = hasNames ? [occasion, nameFields(labels, game.details.names)] : [occasion];
  async function save() {
    const details = Object.assign({}, ...parts.map(({ read }) => read()));
    await request('PATCH', table.path, { body: { details } });
    await table.refresh();
    dialog.close();
  }
  const dialog = openDialog(
    'Details of this game',
    form(
      'stack',
      save,
      html('div', { class: 'pairs' }, ...parts.flatMap(({ elements }) => elements)),
      html('button', { class: 'primary' }, 'Save'),
    ),
  );
}
