// A festival's table. Names complete as they are typed, and new ones enter the tournament.
import { isRefusal } from '../api/http.js';
import { seatIcon } from '../board/pieces.js';
import { folded, sideName } from '../record/names.js';
import { t } from '../text/messages.js';
import { bound, field, form } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { html } from '../ui/render.js';

/** @param {import('./store.js').TournamentStore} store */
export function openAddTable(store) {
  const { seats, options } = store.ruleset;
  const typed = seats.map(() => '');
  const fewest = Math.min(seats.length, ...(options.players?.values.map(Number) ?? []));
  /** @param {string} name */
  const find = (name) => store.tournament.entrants.find((entrant) => folded(entrant.name) === folded(name));

  /** @param {string} name another volunteer may be entering it too */
  const enter = (name) =>
    store
      .change('POST', '/entrants', { names: [name] })
      .catch((error) =>
        isRefusal(error, 'invalid_field') && error.body.message_id === 'tournament_name_taken'
          ? store.refresh()
          : Promise.reject(error),
      );
  async function add() {
    const names = typed.filter((name) => name.trim());
    if (new Set(names.map(folded)).size < Math.max(fewest, names.length))
      throw new Error(t('table_needs_names'));
    for (const name of names) if (!find(name)) await enter(name);
    await store.change('POST', '/tables', { seats: names.map((name) => find(name)?.id) });
    close();
  }
  /** @returns {Child} */
  const view = () =>
    form(
      'stack',
      add,
      seats.map((side) =>
        field(
          [
            seatIcon(side),
            sideName(side),
            typed[side.seat].trim() &&
              !find(typed[side.seat]) &&
              html('i', { class: 'muted' }, t('entrant_is_new')),
          ],
          html('input', {
            list: 'entrants',
            maxlength: 40,
            dir: 'auto',
            required: side.seat < fewest,
            ...bound(typed, side.seat),
          }),
        ),
      ),
      html(
        'datalist',
        { id: 'entrants' },
        store.tournament.entrants.map(({ name }) => name && html('option', { value: name })),
      ),
      html('button', { class: 'primary' }, t('table_add')),
    );
  const { close } = openDialog(t('table_add'), view);
}
