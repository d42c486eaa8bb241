import { mySeats } from '../../api/games.js';
import { request } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { t } from '../../text/messages.js';
import { form } from '../../ui/controls.js';
import { detailsForm, nameFields, occasionFields, readDetails } from '../../ui/details.js';
import { openDialog } from '../../ui/dialogs.js';
import { html } from '../../ui/render.js';

/** @param {Game} game */
export const mayEditDetails = ({ creator, imported, status, seats }) =>
  creator === me()?.id &&
  !imported &&
  (status === 'waiting' || seats.every(({ player }) => !player || player.id === creator));

/** @param {GameStore} store */
export function openDetails(store) {
  const { game } = store;
  const typed = detailsForm(game.details);
  const named =
    game.status !== 'waiting' && mySeats(game).length === game.seats.length ? game.seats : undefined;
  async function save() {
    await request('PATCH', store.path, { body: { details: readDetails(typed, named) } });
    await store.refresh();
    close();
  }
  const { close } = openDialog(t('details_title'), () =>
    form(
      'stack',
      save,
      html('div', { class: 'pairs' }, occasionFields(typed), named && nameFields(typed, named)),
      html('button', { class: 'primary' }, t('save')),
    ),
  );
}
