// Entering a table's result: its players are tapped in the order in which they finished.
import { seatIcon } from '../board/pieces.js';
import { t } from '../text/messages.js';
import { button, checkbox, enabledIf } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { html } from '../ui/render.js';

/** @import {Table, TournamentStore} from './store.js' */

/**
 * @param {TournamentStore} store
 * @param {Table} table
 */
export function openResult(store, table) {
  /** @type {{seat: number, place: number}[]} */
  let tapped = [];
  let isTie = false;
  const current = () => store.tournament.tables.find(({ id }) => id === table.id);
  const nextPlace = () => (isTie ? (tapped.at(-1)?.place ?? 1) : tapped.length + 1);
  const isWhole = () => tapped.length >= table.seats.length - 1;

  /** @param {number} seat the last one needs no tap */
  const placeOf = (seat) =>
    tapped.find((each) => each.seat === seat)?.place ?? (isWhole() ? nextPlace() : null);

  /** @param {number} seat a second tap takes it back, with those after it */
  function tap(seat) {
    const index = tapped.findIndex((each) => each.seat === seat);
    tapped = index < 0 ? [...tapped, { seat, place: nextPlace() }] : tapped.slice(0, index);
    isTie = false;
  }
  async function save() {
    await store.change('PUT', `/tables/${table.id}`, { places: table.seats.map((_, seat) => placeOf(seat)) });
    close();
  }
  /** @returns {Child} */
  const view = () => [
    html('p', {}, t('result_tap_in_order')),
    table.seats.map((entrant, seat) =>
      button(
        [
          seatIcon(store.ruleset.seats[seat]),
          html('bdi', { class: 'grow' }, store.nameOf(entrant)),
          html('b', {}, placeOf(seat)),
        ],
        () => tap(seat),
        { class: 'finisher', 'aria-pressed': String(placeOf(seat) !== null) },
      ),
    ),
    checkbox(t('result_tie'), isTie, (checked) => (isTie = checked), tapped.length === 0),
    String(current()?.places) !== String(table.places) &&
      html('p', { class: 'callout', role: 'status' }, t('result_entered_meanwhile')),
    store.isOnline && !current()?.places && html('p', { class: 'callout' }, t('result_overrules')),
    button(t('save'), save, { class: 'primary', ...enabledIf(isWhole()) }),
  ];
  const { close } = openDialog(t('table_number', { number: store.numberOf(table) }), view, {
    holds: () => Boolean(current()),
  });
}
