import { createGame, pageOf } from '../../api/games.js';
import { me } from '../../api/identity.js';
import { loadContacts } from '../../api/people.js';
import { field, form, leaveFor, openDialog } from '../../ui/controls.js';
import { fill, html } from '../../ui/dom.js';
import { newcomerFields } from '../../player/name.js';
import { character, rulesetChoices } from '../../ui/rules.js';
import { optionsPart } from './options.js';
import { visibilityPart } from './parts.js';
import { occasionPart, playersPart } from './score.js';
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
    suit: (settings) => parts.forEach((part) => part.suit?.(settings)),
  };
}

/** @param {Part[]} parts */
function settingsOf(parts) {
  const each = parts.map(({ read }) => read());
  return Object.assign({}, ...each, { details: Object.assign({}, ...each.map(({ details }) => details)) });
}

/**
 * @param {string} title
 * @param {string} deed the label of its button
 * @param {Part[]} parts
 */
function openForm(title, deed, parts) {
  const create = async () => leaveFor(pageOf(await createGame(settingsOf(parts))));
  const submit = html('div', { class: 'dialog-foot' }, html('button', { class: 'primary' }, deed));
  const dialog = openDialog(
    title,
    form('stack', create, newcomerFields(), ...parts.map(({ element }) => element), submit),
  );
  // The last part first: bots rule out real dice, and real dice rule out a throw for who begins.
  const suit = () => [...parts].reverse().forEach((part) => part.suit?.(settingsOf(parts)));
  dialog.addEventListener('change', suit);
  suit();
}

/**
 * @param {Ruleset[]} rulesets
 * @param {Ruleset} chosen
 * @param {Person} [rival] a contact to challenge
 */
export async function openSetup(rulesets, chosen, rival) {
  const contacts = me() ? await loadContacts() : [];
  const game = gamePart(rulesets, chosen, [(ruleset) => seatsPart(ruleset, contacts, rival), optionsPart]);
  openForm('Set up a game', 'Create the game', [game, tablePart()]);
}

/**
 * @param {Ruleset[]} rulesets
 * @param {Ruleset} chosen
 */
export function openScoreSetup(rulesets, chosen) {
  const game = gamePart(rulesets, chosen, [playersPart, optionsPart]);
  openForm('Keep score at a real board', 'Begin the record', [game, occasionPart(), visibilityPart()]);
}
