// Positions and steps that the tests of the board and the turn share.
import assert from 'node:assert/strict';
import { at, times } from '../support/play.js';
import { pageOf, press } from './browser.js';

/** From `{point: count}` for each seat, where 0 is the hand. The rest of a seat's counters are off. */
export function positionOf(counters, ...seats) {
  const stacks = seats.flatMap((places, seat) =>
    Object.entries(places).map(([point, count]) => ({ point: Number(point), seat, count })),
  );
  return {
    stacks: stacks.filter(({ point }) => point > 0).sort((a, b) => a.point - b.point),
    hand: seats.map((places) => places[0] ?? 0),
    off: seats.map((places) => Object.values(places).reduce((left, count) => left - count, counters)),
  };
}

/** Spring faces a closed point on 8 and a lone Summer counter on 9. */
export const CAPTURE_POSITION = positionOf(12, { 2: 1, 5: 1 }, { 8: 2, 9: 1 }, { 0: 12 }, { 0: 12 });

/** A game with real dice in which `player` holds every seat. */
export async function realDiceGame(player, { ruleset = 'four-seasons', ...settings }) {
  const { seats } = await player.get(`/v1/rulesets/${ruleset}`);
  return player.post('/v1/games', {
    ruleset,
    seats: times(seats.length, () => 'me'),
    dice_source: 'manual',
    ...settings,
  });
}

/** The page of such a game, once the first seat has thrown `dice`. */
export async function openAfterThrow({ server, visit }, t, settings, dice, device) {
  const player = await server.player();
  const game = await realDiceGame(player, settings);
  await player.post(at(game, '/roll'), { dice });
  const page = await visit(t, pageOf(game), { player, ...device });
  await page.locator('.turn[aria-busy=false]').waitFor();
  return { page, game, player };
}

export async function tapDice(page, dice) {
  for (const die of dice) await press(page, `A die shows ${die}`);
  await press(page, 'Use these dice');
}

/** Taps a dish, named as in "Spring: 10 off". */
export const tapDish = (page, label) => page.locator(`circle.target[aria-label^="${label}"]`).click();

/** Fails unless each element is wholly on the screen, with nothing over its middle. */
export async function assertInView(...locators) {
  for (const locator of locators) {
    const isInView = await locator.evaluate((element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const above = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
      const uppermost = above.find((each) => !each.matches('.tap-blocker'));
      return top >= -1 && bottom <= innerHeight + 1 && element.contains(uppermost);
    });
    assert.ok(isInView, `${locator} is in view`);
  }
}
