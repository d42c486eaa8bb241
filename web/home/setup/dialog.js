import { createGame, pageOf } from '../../api/games.js';
import { field, form, leaveFor, openDialog } from '../../ui/controls.js';
import { fill, html } from '../../ui/dom.js';
import { newcomerName } from '../../ui/profile.js';
import { character, rulesetChoices } from '../../ui/rules.js';
import { optionsPart } from './options.js';
import { seatsPart } from './seats.js';
import { tablePart } from './table.js';

/** @import {Part} from './parts.js' */

/**
 * The choice of a game, with the parts that differ from one game to another.
 * @param {Ruleset[]} rulesets
 * @param {Ruleset} chosen
 * @param {((ruleset: Ruleset) => Part)[]} makers
 * @returns {Part}
 */
function gamePart(rulesets, chosen, makers) {
  const game = html('select', {}, ...rulesetChoices(rulesets));
  game.value = chosen.id;
  const particulars = html('div', { class: 'stack' });
  /** @type {Part[]} */
  let parts;
  function draw() {
    const ruleset = rulesets.find(({ id }) => id === game.value) ?? chosen;
    parts = makers.map((make) => make(ruleset));
    const summary = html('p', { class: 'quiet' }, `${ruleset.summary} ${character(ruleset)}.`);
    fill(particulars, summary, ...parts.map(({ element }) => element));
  }
  game.addEventListener('change', draw);
  draw();
  return {
    element: html('div', { class: 'stack' }, field('Game', game), particulars),
    read: () => ({ ruleset: game.value, ...settingsOf(parts) }),
  };
}

/** @param {Part[]} parts */
const settingsOf = (parts) => Object.assign({}, ...parts.map(({ read }) => read()));

/**
 * @param {string} title
 * @param {string} deed the label of its button
 * @param {Part[]} parts
 */
function openForm(title, deed, parts) {
  const create = async () => leaveFor(pageOf(await createGame(settingsOf(parts))));
  const submit = html('div', { class: 'dialog-foot' }, html('button', { class: 'primary' }, deed));
  return openDialog(
    title,
    form('stack', create, newcomerName(), ...parts.map(({ element }) => element), submit),
  );
}

/**
 * @param {Ruleset[]} rulesets
 * @param {Ruleset} chosen
 */
export function openSetup(rulesets, chosen) {
  const game = gamePart(rulesets, chosen, [seatsPart, optionsPart]);
  const table = tablePart();
  const suit = () => table.suit(settingsOf([game]).seats);
  openForm('Set up a game', 'Create the game', [game, table]).addEventListener('change', suit);
  suit();
}
